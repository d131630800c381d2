package schema_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleWarning() {
	isCurrent := validation.Check[string](func(_ context.Context, image string, _ any) error {
		if image == "debian-12" {
			return schema.Warning(fmt.Errorf("%s is deprecated", image))
		}
		return nil
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{isCurrent},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-12"},
	}))
	// Output: [warning at image: debian-12 is deprecated] <nil>
}

// A value that could not be checked fails the plan only in strict mode.
func ExampleUnavailable() {
	apiIsDown := validation.Check[string](func(context.Context, string, any) error {
		return schema.Unavailable(errors.New("503 Service Unavailable"))
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{apiIsDown},
	}}}
	for _, mode := range []string{"on", "strict"} {
		provider := &schema.Provider{
			Preflight:    schema.Settings{Mode: mode},
			ResourcesMap: map[string]*schema.Resource{"acme_server": server},
		}
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: provider, Resource: "acme_server", Config: map[string]any{"image": "debian-13"},
		}))
	}
	// Output:
	// [warning at image: Value was not checked] <nil>
	// [error at image: Value was not checked] <nil>
}

// The first request is throttled, and the second gets an answer.
func ExampleRetryAfter() {
	calls := 0
	throttled := validation.Check[string](func(context.Context, string, any) error {
		if calls++; calls == 1 {
			return schema.RetryAfter(errors.New("HTTP 429"), 150*time.Millisecond)
		}
		return errors.New("no such image")
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{throttled},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-31"},
	}))
	// Output: [error at image: no such image] <nil>
}

func ExampleDenied() {
	forbidden := validation.Check[string](func(context.Context, string, any) error {
		return schema.Denied(errors.New("403: images.get is not allowed"))
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{forbidden},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-12"},
	}))
	// Output: [warning at image: Value was not checked] <nil>
}

// The plan passes without a warning, and the check runs again at apply.
func ExamplePostpone() {
	indexed := validation.Check[string](func(context.Context, string, any) error {
		return schema.Postpone("the image index is being rebuilt")
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{indexed},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-12"},
	}))
	// Output: [] <nil>
}
