package validation_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type (
	object = map[string]any
	list   = []any
)

var unknown = plantest.Unknown

// plan plans a resource whose one attribute, x, is s with the check c.
func plan(t *testing.T, s *schema.Schema, c schema.NetworkValidator, config any) plantest.Findings {
	t.Helper()
	s.NetworkValidators = []schema.NetworkValidator{c}
	return plantest.Plan(t, plantest.Case{Provider: rig.Provider(rig.Attributes{"x": s}), Resource: rig.Type, Config: object{"x": config}})
}

// planWithoutPauses is plan on the test's clock, for a check that is tried again.
func planWithoutPauses(t *testing.T, s *schema.Schema, c schema.NetworkValidator, config any) (findings plantest.Findings) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { findings = plan(t, s, c, config) })
	return findings
}

func returning(err error) validation.Check[string] {
	return func(context.Context, string, any) error { return err }
}

var (
	yes    = returning(nil)
	silent = returning(schema.Unavailable(errors.New("503")))
	broken = validation.Check[string](func(context.Context, string, any) error { panic("oops") })
)

func no(text string) validation.Check[string]   { return returning(errors.New(text)) }
func warn(text string) validation.Check[string] { return returning(schema.Warning(errors.New(text))) }

// finder knows the given names, and records each call.
func finder(calls *rig.Recorder, known ...string) rig.Find {
	return func(_ context.Context, _ any, names []string) ([]string, error) {
		calls.Note("%s", strings.Join(slices.Sorted(slices.Values(names)), ","))
		return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(known, name) }), nil
	}
}
