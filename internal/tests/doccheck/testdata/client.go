package page

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

// Config stands in for the one that preflight-suggest generates.
var Config preflight.Config

// Client stands in for a provider's API client on a page that declares none.
type Client struct{}

type Image struct{ Deprecated bool }

func (*Client) HasImage(name string) bool                                       { return false }
func (*Client) Image(context.Context, string) (*Image, error)                   { return nil, nil }
func (*Client) Find(context.Context, string, []string) ([]string, error)        { return nil, nil }
func (*Client) List(context.Context, string) ([]string, error)                  { return nil, nil }
func (*Client) Validate(context.Context, map[string]any) (bad, err error)       { return nil, nil }
func (*Client) FreeStorage(context.Context) (int64, error)                      { return 0, nil }
func (*Client) SubnetRanges(context.Context, string) (map[string]string, error) { return nil, nil }
