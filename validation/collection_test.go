package validation_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func volumes(of schema.ValueType) *schema.Schema {
	return rig.Blocks(of, rig.Attributes{
		"name": rig.String(), "size": {Type: schema.TypeInt, Optional: true}, "tags": rig.Strings(schema.TypeMap),
	})
}

func TestEveryRuleOfEveryElement(t *testing.T) {
	check := v.Each(
		v.Field("name", v.Offline[string](v.StringIsNotEmpty)),
		v.Field("size", v.Offline[int](v.IntDivisibleBy(3))),
		v.Field("tags", v.RequiredKeys("business_unit")),
	)
	plan(t, volumes(schema.TypeList), check, list{
		object{"name": "ok", "size": 3, "tags": object{"business_unit": unknown}},
		object{"name": "", "size": 4, "tags": object{"team": "a"}},
		object{"name": unknown, "size": 5, "tags": object{"team": unknown}},
		object{"name": "", "size": unknown, "tags": unknown},
		object{},
	}).Expect(t,
		plantest.Error("x[1].name", "empty"), plantest.Error("x[1].size", "divisible by 3"), plantest.Error("x[1].tags", `"business_unit" is required`),
		plantest.Error("x[2].size", "divisible by 3"), plantest.Error("x[2].tags", `"business_unit" is required`),
		plantest.Error("x[3].name", "empty"),
	)
}

func TestMaps(t *testing.T) {
	short := v.Offline[string](v.StringLenBetween(1, 3))
	config := object{"ok": "too long", "a.long.key": unknown, "env": "production"}
	plan(t, rig.Strings(schema.TypeMap), v.EachKey(short), config).Expect(t, plantest.Error(`x["a.long.key"]`, "got a.long.key"))
	plan(t, rig.Strings(schema.TypeMap), v.AllOf(v.Field("env", short), v.Field("absent", broken)), config).Expect(t, plantest.Error(`x["env"]`, "got production"))
	plan(t, rig.Strings(schema.TypeMap), v.RequiredKeys("ok", "a", "b"), config).Expect(t, plantest.Error("x", `"a"`), plantest.Error("x", `"b"`))
}

func TestUnique(t *testing.T) {
	plan(t, rig.Strings(schema.TypeList), v.Unique(), list{"a", unknown, "b", unknown, "a"}).
		Expect(t, plantest.Error("x[4]", `the value "a" must be unique, but element 0 has the same`))

	blocks := list{object{"name": "a", "size": 1}, object{"name": "a", "size": unknown}, object{"size": 2}, object{"size": 3}, object{"name": unknown}}
	plan(t, volumes(schema.TypeList), v.Unique("name"), blocks).Expect(t, plantest.Error("x[1].name", `name "a" must be unique`))
	plan(t, volumes(schema.TypeSet), v.Unique("name"), blocks).Expect(t, plantest.Error("x", "another element has the same"))
	plan(t, volumes(schema.TypeList), v.Unique("name", "size"), blocks).Expect(t)
}

func TestLogicWaitsForTheWholeElement(t *testing.T) {
	either := v.Each(v.AnyOf(v.Field("name", no("name")), v.Field("size", v.Offline[int](v.IntAtLeast(5)))))
	plan(t, volumes(schema.TypeList), either, list{object{"name": "a", "size": unknown}, object{"name": "a", "size": 1}}).
		Expect(t, plantest.Error("x[1]", "name\n  - expected x.1.size"))
}

func TestAnUnsetFieldMeetsNoCondition(t *testing.T) {
	large := v.Each(v.When(v.Field("name", yes), v.Field("size", v.Offline[int](v.IntAtLeast(100)))))
	plan(t, volumes(schema.TypeList), large, list{object{"size": 1}, object{"name": "a", "size": 1}}).Expect(t, plantest.Error("x[1].size", "at least"))
	noEnv := v.Not(v.Field("env", yes), "no env here")
	plan(t, rig.Strings(schema.TypeMap), noEnv, object{"team": "a"}).Expect(t)
	plan(t, rig.Strings(schema.TypeMap), noEnv, object{"env": "a"}).Expect(t, plantest.Error("x", "no env here"))
}
