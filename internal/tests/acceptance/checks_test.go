package acceptance_test

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func finder(kind string) rig.Find {
	return func(ctx context.Context, meta any, names []string) ([]string, error) {
		return meta.(client).find(ctx, kind, names...)
	}
}

func exists(kind string) validation.Check[string] { return rig.Kind(kind, finder(kind)).Exists() }

func available(kind string) validation.Check[string] { return rig.Kind(kind, finder(kind)).Available() }

var inRoleCatalog = (&validation.Kind[string]{Name: "role", List: func(ctx context.Context, meta any) ([]string, error) {
	return meta.(client).find(ctx, "role")
}}).Exists()

var inDatabase = validation.Parent{Kind: "database", Attribute: "database"}

var schemaKind = &validation.Kind[string]{Name: "schema", Parents: []validation.Parent{inDatabase}, FindIn: findSchemas}

func findSchemas(ctx context.Context, meta any, parents, names []string) ([]string, error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = path.Join(parents[0], name)
	}
	found, err := meta.(client).find(ctx, "schema", keys...)
	for i, key := range found {
		found[i] = path.Base(key)
	}
	return found, err
}

// careless is a check that leaks: it quotes the value in its log and its error. It asks about one value
// at a time.
func careless(kind string) validation.Check[string] {
	return validation.WithClient(func(ctx context.Context, v string, c client) error {
		tflog.Debug(ctx, "Asking about "+v, map[string]any{"asked": v})
		found, err := c.find(ctx, kind, v)
		if err == nil && found == nil {
			return fmt.Errorf("the API refuses the %s %q", kind, v)
		}
		return err
	})
}

// contextless is careless for NetworkValidateFunc, which cannot be cancelled.
func contextless(kind string) schema.NetworkValidateFunc {
	return func(k string, v, meta any) ([]string, []error) {
		found, err := meta.(client).find(context.Background(), kind, v.(string))
		switch {
		case err != nil:
			return nil, []error{err}
		case found == nil:
			return nil, []error{fmt.Errorf("%s: the API refuses the %s %q", k, kind, v)}
		}
		return nil, nil
	}
}

// lowered passes another check a value that is not in the configuration.
func lowered(c validation.Check[string]) validation.Check[string] {
	return func(ctx context.Context, v string, meta any) error { return c(ctx, strings.ToLower(v), meta) }
}

func notDeprecated(_ context.Context, image string, _ any) error {
	if image == "legacy" {
		return schema.Warning(errors.New("the image is deprecated"))
	}
	return nil
}

// obedient returns the outcome that the first word of its value names.
func obedient(_ context.Context, v string, _ any) error {
	switch verb, _, _ := strings.Cut(v, " "); verb {
	case "reject":
		return fmt.Errorf("told to %s", v)
	case "warn":
		return schema.Warning(fmt.Errorf("told to %s", v))
	case "shrug":
		return schema.Unavailable(fmt.Errorf("told to %s", v))
	case "panic":
		panic("told to " + v)
	}
	return nil
}

// exits ends its goroutine, as testing.T.FailNow does.
func exits(any, string) ([]string, []error) {
	runtime.Goexit()
	return nil, nil
}

var sizeInZone = schema.Rule{
	Name: "size_in_zone", Inputs: []string{"size", "zone"},
	Check: func(ctx context.Context, in schema.RuleInput, meta any) error {
		found, err := meta.(client).find(ctx, "offer", fmt.Sprintf("%s/%s", in.Get("zone"), in.Get("size")))
		if err == nil && found == nil {
			return fmt.Errorf("%s does not offer %s", in.Get("zone"), in.Get("size"))
		}
		return err
	},
}

// plainWord is an ordinary ValidateFunc.
func plainWord(v any, _ string) (warnings []string, errs []error) {
	switch word := v.(string); {
	case strings.HasPrefix(word, "bad"):
		errs = append(errs, fmt.Errorf("%q is no good word", word))
	case strings.HasPrefix(word, "odd"):
		warnings = append(warnings, fmt.Sprintf("%q is an odd word", word))
	}
	return warnings, errs
}
