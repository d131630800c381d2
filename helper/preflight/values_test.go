package preflight_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestValues(t *testing.T) {
	image, each := paths{"image": checked(goodText)}, checked(validation.Each(goodText))
	run(t, map[string]row{
		"rejected":  {paths: image, plan: plan(creating(object{"image": "bad"}, fails("image", "bad is no good")))},
		"warned of": {paths: image, plan: plan(creating(object{"image": "odd"}, warns("image", "odd is strange")))},
		"empty":     {paths: image, plan: plan(creating(object{"image": ""})), asked: []string{""}},
		"unset":     {paths: image, plan: plan(creating(object{})), asked: nothing},
		"unknown":   {paths: image, plan: plan(creating(object{"image": unknown})), asked: nothing},
		"default":   {paths: paths{"type": checked(goodText)}, plan: plan(creating(object{})), asked: []string{"small"}},
		"left to the API": {
			paths: paths{"tier": checked(goodText)}, asked: nothing,
			plan: plan(creating(object{}), updating(object{"tier": "bad"}, object{"label": "x"})),
		},
		"shared": {paths: image, plan: plan(creating(object{"image": "a"}), creating(object{"image": "a"})), asked: []string{"a"}},
		"other scalars": {
			paths: paths{"size": checked(good[int]()), "ratio": checked(good[float64]()), "protected": checked(good[bool]())},
			plan:  plan(creating(object{"size": 0, "ratio": 2, "protected": false})), asked: []string{"0", "2", "false"},
		},
		"known elements": {
			paths: paths{"list": each, "set": each, "map": each},
			plan: plan(creating(object{"list": []any{unknown, "bad1"}, "set": []any{unknown, "bad2"}, "map": object{"a": unknown, "80": "bad3"}},
				fails("list[1]", "bad1"), fails("set", "bad2"), fails("map", "bad3"))),
		},
		"whole list waits": {
			paths: paths{"list": checked(good[[]string]())}, asked: []string{"[a b]"},
			plan: plan(creating(object{"list": []any{unknown, "bad"}}), creating(object{"list": []any{"a", "b"}})),
		},
		"whole set": {
			paths: paths{"set": {NetworkValidateFunc: func(k string, v, meta any) ([]string, []error) {
				note(meta, "%s %v", k, v.(*schema.Set).List())
				return nil, nil
			}}},
			plan: plan(creating(object{"set": []any{"a"}})), asked: []string{"set [a]"},
		},
		"blocks": {
			paths: paths{"disk.type": checked(goodText), "volume.type": checked(goodText)},
			plan: plan(creating(object{
				"disk":   []any{object{"type": unknown}, object{"type": "bad1", "label": unknown}},
				"volume": []any{object{"type": "bad2", "label": unknown}, object{"type": "fine"}},
			}, fails("disk[1].type", "bad1"), fails("volume", "bad2"))),
		},
		"combinators": {
			paths: paths{
				"net":   checked(validation.AnyOf(validation.Offline[string](validation.IsCIDR), net.Exists())),
				"image": checked(validation.Not(net.Exists(), "that is a net")),
				"label": checked(validation.When(net.Exists(), goodText)),
				"map":   checked(validation.EachKey(goodText), validation.RequiredKeys("team")),
				"disk":  checked(validation.Unique("label"), validation.Each(validation.Field("type", goodText))),
			},
			plan: plan(
				creating(object{"net": "10.0.0.0/8", "image": "new", "label": "bad"}),
				creating(object{"net": "new", "image": "old", "label": "old-bad"}, fails("net", "no alternative"), fails("image", "that is a net"), fails("label", "no good")),
				creating(object{"map": object{"bad": unknown}}, fails("map", "no good"), fails("map", "team")),
				creating(object{"disk": []any{object{"label": "a"}, object{"label": "a", "type": "bad"}}}, fails("disk[1].label", `"a"`), fails("disk[1].type", "no good")),
			),
		},
		"data source": {plan: plan(
			creating(object{"name": "bad"}, fails("name", "no good")).of("test_image"),
			creating(object{"name": "odd"}, warns("name", "strange")).of("test_image"),
		)},
	})
}

func TestChanges(t *testing.T) {
	image, each := paths{"image": checked(goodText)}, checked(validation.Each(goodText))
	retired := object{"image": "bad", "zone": "a"}
	run(t, map[string]row{
		"none":      {paths: image, plan: plan(keeping(retired)), asked: nothing},
		"unrelated": {paths: image, plan: plan(updating(retired, object{"image": "bad", "zone": "a", "label": "x"})), asked: nothing},
		"edited":    {paths: image, plan: plan(updating(retired, object{"image": "bad2", "zone": "a"}, fails("image", "bad2")))},
		"deleted":   {paths: image, plan: plan(deleting(retired)), asked: nothing},
		"replaced":  {paths: image, plan: plan(updating(retired, object{"image": "bad", "zone": "b"}, fails("image", "no good")))},
		"replaced with a warning": {
			paths: image, plan: plan(updating(object{"image": "odd", "zone": "a"}, object{"image": "odd", "zone": "b"}, warns("image", "strange"))),
		},
		"replaced by flag": {paths: image, plan: plan(keeping(retired, fails("image", "no good")).byFlag())},
		"always":           {paths: paths{"image": checked(validation.Always(goodText))}, plan: plan(keeping(retired, fails("image", "no good")))},
		"moved elements": {
			paths: paths{"list": each, "set": each, "map": each}, asked: []string{"a", "b", "c"},
			plan: plan(updating(
				object{"list": []any{"bad"}, "set": []any{"bad"}, "map": object{"k": "bad"}},
				object{"list": []any{"a", "bad"}, "set": []any{"b", "bad"}, "map": object{"k": "bad", "l": "c"}})),
		},
		"edited blocks": {
			paths: paths{"disk.type": checked(goodText), "volume.type": checked(goodText)}, asked: []string{"new"},
			plan: plan(updating(
				object{"disk": []any{object{"type": "bad"}}, "volume": []any{object{"type": "bad"}}},
				object{"disk": []any{object{"type": "bad", "label": "x"}, object{"type": "new"}}, "volume": []any{object{"type": "bad", "label": "x"}}})),
		},
	})
}

func TestSecrets(t *testing.T) {
	secrets := paths{"password": checked(goodText), "token_wo": checked(goodText), "volume.key": checked(goodText)}
	hidden := func(name string) plantest.Match { return fails("", "(sensitive value of "+name+") is no good") }
	run(t, map[string]row{
		"sensitive":  {paths: secrets, plan: plan(creating(object{"password": "bad-hunter2"}, hidden("password")))},
		"in a block": {paths: secrets, plan: plan(creating(object{"volume": []any{object{"key": "bad-hunter2"}}}, hidden("volume.key")))},
		"write-only": {paths: secrets, plan: plan(
			creating(object{"token_wo": "bad-hunter2"}, hidden("token_wo")),
			updating(object{"token_wo_version": "1"}, object{"token_wo": "bad-hunter2", "token_wo_version": "1", "label": "x"}),
			updating(object{"token_wo_version": "1"}, object{"token_wo": "bad-hunter2", "token_wo_version": "2"}, hidden("token_wo")),
		)},
		"quoted by another's check": {
			paths: paths{"image": checked(goodText), "password": checked(goodText)},
			plan:  plan(creating(object{"password": "hunter2", "image": "bad-hunter2"}, fails("image", "bad-(sensitive value"))),
		},
	})
}

func TestSettings(t *testing.T) {
	image := paths{"image": checked(goodText), "disk.type": checked(goodText)}
	bad := object{"image": "bad", "disk": []any{object{"type": "bad"}}}
	skip := func(entries ...string) schema.Settings { return schema.Settings{Skip: entries} }
	run(t, map[string]row{
		"warn":       {paths: image, settings: schema.Settings{Mode: "warn"}, plan: plan(creating(bad, warns("image", "no good"), warns("disk[0].type", "no good")))},
		"off":        {paths: image, settings: schema.Settings{Mode: "off"}, plan: plan(creating(bad)), asked: nothing},
		"skip type":  {paths: image, settings: skip("test_thing"), plan: plan(creating(bad)), asked: nothing},
		"skip block": {paths: image, settings: skip("test_thing.disk"), plan: plan(creating(bad, fails("image", "TF_PREFLIGHT_SKIP=test_thing.image=bad")))},
		"skip value": {paths: image, settings: skip("test_thing.image=bad"), plan: plan(
			creating(object{"image": "bad"}), creating(object{"image": "bad2"}, fails("image", "no good")),
		)},
	})
}
