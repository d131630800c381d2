package traffic_test

import (
	"bytes"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestTheLogHasEachChecksOwnDuration(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		r := rig.New(t, rig.Provider(rig.Attributes{
			"a": rig.String(a.check(time.Second)),
			"b": rig.String(a.check(latency)),
			"c": rig.String(validation.AnyOf(a.check(2 * latency))),
			"d": rig.String((&validation.Kind[string]{Name: "k", BatchSize: 1, Find: a.finder(3 * latency)}).Exists()),
		}))
		v := cty.StringVal("v")
		var log bytes.Buffer
		for range 2 {
			r.Plan(tflogtest.RootLogger(t.Context(), &log), rig.Config{"a": v, "b": v, "c": v, "d": v})
		}
		entries, err := tflogtest.MultilineJSONDecode(&log)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, entry := range entries {
			got = append(got, fmt.Sprint(entry["preflight_path"], " ", entry["preflight_duration_ms"]))
		}
		expect(t, got, "a 1000", "b 50", "c 100", "d 150", "a 0", "b 0", "c 0", "d 0")
	})
}
