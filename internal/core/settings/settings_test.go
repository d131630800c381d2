package settings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

func TestResolve(t *testing.T) {
	for name, tc := range map[string]struct {
		own   settings.Settings
		env   []string
		mode  settings.Mode
		skips settings.Skips
		err   string
	}{
		"defaults":               {mode: settings.On},
		"the environment wins":   {own: settings.Settings{Mode: "off"}, env: []string{"TF_PREFLIGHT", " Strict "}, mode: settings.Strict},
		"a bad time-out":         {env: []string{"TF_PREFLIGHT_TIMEOUT", "5"}, mode: settings.On, err: "with a unit"},
		"off always works":       {env: []string{"TF_PREFLIGHT", "off", "TF_PREFLIGHT_TIMEOUT", "5", "TF_PREFLIGHT_SKIP", "a[0]"}, mode: settings.Off},
		"off in the provider":    {own: settings.Settings{Mode: "off"}, env: []string{"TF_PREFLIGHT_VALIDATE", "maybe"}, mode: settings.Off},
		"skips with spaces":      {env: []string{"TF_PREFLIGHT_SKIP", "a.b  c.d\ne"}, mode: settings.On, skips: settings.Skips{"a.b", "c.d", "e"}},
		"skips, loosely typed":   {env: []string{"TF_PREFLIGHT_SKIP", " A . b, data.c,,"}, mode: settings.On, skips: settings.Skips{"a.b", "data.c"}},
		"a skip that is no name": {env: []string{"TF_PREFLIGHT_SKIP", "a.b[0]"}, mode: settings.On, err: `"a.b[0]"`},
		"skips add up":           {own: settings.Settings{Skip: settings.Skips{"a.b"}}, env: []string{"TF_PREFLIGHT_SKIP", "c.d"}, mode: settings.On, skips: settings.Skips{"a.b", "c.d"}},
		"quotes left in":         {env: []string{"TF_PREFLIGHT", `"warn"`, "TF_PREFLIGHT_SKIP", `'a.b, c.d="x y"'`, "TF_PREFLIGHT_TIMEOUT", `"5s"`}, mode: settings.Warn, skips: settings.Skips{"a.b", "c.d=x y"}},
		"nothing to skip":        {env: []string{"TF_PREFLIGHT_SKIP", "False", "TF_PREFLIGHT_WARN", "0"}, mode: settings.On},
		"all":                    {env: []string{"TF_PREFLIGHT_SKIP", "ALL"}, mode: settings.On, err: `TF_PREFLIGHT_SKIP is "ALL"; this setting is a list, not a switch`},
		"1":                      {env: []string{"TF_PREFLIGHT_SKIP", "1"}, mode: settings.On, err: "not a switch"},
		"warn as a switch":       {env: []string{"TF_PREFLIGHT_WARN", "true"}, mode: settings.On, err: `TF_PREFLIGHT_WARN is "true"; this setting is a list`},
		"in a module":            {env: []string{"TF_PREFLIGHT_SKIP", "module.m.acme_server.web"}, mode: settings.On, err: "a resource's address"},
		"an instance":            {env: []string{"TF_PREFLIGHT_WARN", `acme_server.web["a"].image`}, mode: settings.On, err: "a resource's address"},
		"a second value":         {env: []string{"TF_PREFLIGHT_SKIP", "a.b=80,443"}, mode: settings.On, skips: settings.Skips{"a.b=80"}, err: "An entry has one value"},
	} {
		t.Run(name, func(t *testing.T) {
			for pair := range slices.Chunk(tc.env, 2) {
				t.Setenv(pair[0], pair[1])
			}
			got, err := settings.Resolve(tc.own)
			if got.Mode != tc.mode || !cmp.Equal(got.Skip, tc.skips) || (err == nil) != (tc.err == "") || !strings.Contains(fmt.Sprint(err), tc.err) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}
