package declare

import (
	"slices"
	"time"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

type authorSettings[Self any] = struct {
	Mode                                                      string
	Skip, Warn                                                []string
	Account, HelpURL                                          string
	Timeout                                                   time.Duration
	Validate                                                  bool
	MaxInFlight                                               int
	RequestsPerSecond                                         float64
	ValidateKnownElements, NoJournal, Describe, ProviderBlock bool
	Bind                                                      func(*sdk.ResourceData, *Self) error
}

// Settings converts a schema.Settings.
func Settings[S ~authorSettings[S]](own S) sdkv2.Settings {
	converted := sdkv2.Settings{Values: values[S](own)}
	bind := authorSettings[S](own).Bind
	if bind == nil {
		return converted
	}
	converted.Bind = func(d *sdk.ResourceData, to *settings.Settings) error {
		bound := S{
			Mode: string(to.Mode), Skip: slices.Clone(to.Skip), Warn: slices.Clone(to.Warn), Account: to.Account, HelpURL: to.HelpURL,
			Timeout: to.Timeout, Validate: to.Validate, NoJournal: to.NoJournal, Describe: to.Describe, ProviderBlock: to.ProviderBlock, Bind: bind,
			MaxInFlight: to.MaxInFlight, RequestsPerSecond: to.RequestsPerSecond, ValidateKnownElements: to.ValidateKnownElements,
		}
		err := bind(d, &bound)
		*to = values[S](bound)
		return err
	}
	return converted
}

func values[S any](s authorSettings[S]) settings.Settings {
	return settings.Settings{
		Mode: settings.Mode(s.Mode), Skip: s.Skip, Warn: s.Warn, Account: s.Account, HelpURL: s.HelpURL,
		Timeout: s.Timeout, Validate: s.Validate, NoJournal: s.NoJournal, Describe: s.Describe, ProviderBlock: s.ProviderBlock,
		MaxInFlight: s.MaxInFlight, RequestsPerSecond: s.RequestsPerSecond, ValidateKnownElements: s.ValidateKnownElements,
	}
}
