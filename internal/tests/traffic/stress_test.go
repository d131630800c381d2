package traffic_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// weather is an API that fails, hangs and recovers on a seeded schedule. Each
// account, which is the meta, knows only the names that start with its own.
type weather struct {
	api
	start    time.Time
	schedule []int // for each ten seconds
}

func (w *weather) has(ctx context.Context, meta any, names ...string) ([]string, error) {
	var err error
	switch w.schedule[int(time.Since(w.start)/(10*time.Second))%len(w.schedule)] {
	case 0:
		err = w.request(ctx, never)
	case 1:
		err = errors.Join(w.request(ctx, latency), schema.Unavailable(errors.New("503")))
	default:
		err = w.request(ctx, latency)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, meta.(string)) }), err
}

func (w *weather) provider(account string) *schema.Provider {
	plain := validation.Check[string](func(ctx context.Context, name string, meta any) error {
		found, err := w.has(ctx, meta, name)
		if err == nil && len(found) == 0 {
			err = fmt.Errorf("name %q does not exist", name)
		}
		return err
	})
	exists := rig.Kind("name", func(ctx context.Context, meta any, names []string) ([]string, error) {
		return w.has(ctx, meta, names...)
	}).Exists()
	nested := validation.Check[string](func(ctx context.Context, name string, meta any) error { return exists(ctx, name, meta) })
	p := rig.Provider(rig.Attributes{
		"plain": rig.String(plain), "exists": rig.String(exists), "nested": rig.String(nested), "either": rig.String(validation.AnyOf(plain, exists)),
	})
	p.ConfigureContextFunc, p.ConfigureFunc = nil, func(*schema.ResourceData) (any, error) { return account, nil }
	return p
}

func TestStress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		w := &weather{start: time.Now()}
		for range 30 {
			w.schedule = append(w.schedule, random.IntN(6))
		}
		accounts := []string{"a", "b"}
		rigs := []*rig.Rig{rig.New(t, w.provider("a")), rig.New(t, w.provider("b"))}

		var all sync.WaitGroup
		var rejected, unchecked atomic.Int32
		for i := range 1000 {
			config := rig.Config{}
			for _, name := range []string{"plain", "exists", "nested", "either"} {
				config[name] = cty.StringVal(fmt.Sprint(accounts[random.IntN(2)], random.IntN(200)))
			}
			// Half start together. The others are spread out, so that they meet the API failing,
			// hanging and healthy.
			delay := time.Duration(random.IntN(2)*random.IntN(300_000)) * time.Millisecond
			patience, applies := never, random.IntN(50) == 0
			if random.IntN(5) == 0 {
				patience = time.Duration(random.IntN(100)) * time.Millisecond
			}
			all.Go(func() {
				time.Sleep(delay)
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				if applies {
					rigs[i%2].Create(rig.Config{})
				}
				reported := map[string]bool{}
				ignore := func(string) {}
				ctx = eval.Observe(ctx, &eval.Observer{Accepted: ignore, Requested: ignore, Unanswered: func(check string) {
					reported[strings.TrimPrefix(check, rig.Type+".")] = true // only the first of a cause has a warning
					unchecked.Add(1)
				}})
				for _, d := range rigs[i%2].Plan(ctx, config) {
					attribute := string(d.Attribute.Steps()[0].(tftypes.AttributeName))
					name := config[attribute].AsString()
					reported[attribute] = true
					if d.Severity == tfprotov5.DiagnosticSeverityWarning {
						continue
					}
					rejected.Add(1)
					if strings.HasPrefix(name, accounts[i%2]) || !strings.Contains(d.Summary, fmt.Sprintf("%q", name)) {
						t.Errorf("account %s, %s = %q: %s", accounts[i%2], attribute, name, d.Summary)
					}
				}
				for attribute, name := range config {
					if !strings.HasPrefix(name.AsString(), accounts[i%2]) && !reported[attribute] {
						t.Errorf("account %s accepted %s = %q", accounts[i%2], attribute, name.AsString())
					}
				}
			})
		}
		all.Wait()
		if rejected.Load() < 100 || unchecked.Load() < 100 {
			t.Errorf("the run was too tame: %d rejected, %d unchecked", rejected.Load(), unchecked.Load())
		}
	})
}
