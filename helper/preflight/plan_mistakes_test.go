package preflight_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestMistakesInReadingThePlanAreReported(t *testing.T) {
	deriving := func(name string, change func(*schema.Derived)) row {
		d := field("label", 0)
		change(&d)
		return row{derived: derived{name: d}}
	}
	from := func(paths ...string) row { return deriving("d", func(d *schema.Derived) { d.From = paths }) }
	secret := derived{"d": field("password", 0)}
	for want, r := range map[string]row{
		"password is sensitive or write-only":                {paths: exposing("password")},
		"token_wo is sensitive or write-only":                {paths: exposing("token_wo")},
		"disk is sensitive or write-only":                    {paths: exposing("disk")},
		"d is sensitive or write-only":                       {paths: exposing("d"), derived: secret},
		`"sise" in Exposes: there is no attribute "sise"`:    {paths: exposing("sise")},
		"Exposes is set, but Provides is not":                {paths: paths{"name": {Exposes: []string{"size"}}}},
		"Changes needs a string or an integer":               {paths: paths{"protected": {Changes: "net"}}},
		`Changes has the kind "nett"`:                        {paths: paths{"net": {Changes: "nett"}}},
		`which no resource provides; did you mean "net"?`:    {rules: rules{seeing(refusing(0, "net"), "Net")}},
		`source "lable": there is no attribute "lable"`:      from("lable"),
		`the derived attribute "d": its From is empty`:       from(),
		"its Value is nil":                                   deriving("d", func(d *schema.Derived) { d.Value = nil }),
		"the schema has an attribute of that name":           deriving("size", func(*schema.Derived) {}),
		"its name must consist of":                           deriving("a.b", func(*schema.Derived) {}),
		`source "token_wo" is write-only`:                    deriving("d", func(d *schema.Derived) { d.From, d.Provides = []string{"token_wo"}, "net" }),
		`rule "no_host_left": there is no attribute "title"`: {rules: rules{hostsInNets(nil).Empty("title")}},
		"list is a list of string, not a name":               {rules: rules{hostsInNets(nil).Empty("list")}},
		"for each of the 1 Parents of a host, and has 2":     {rules: rules{hostsInNets(nil).Empty("region", "name")}},
		"Empty needs the Parents and the ListIn of a net":    {rules: rules{net.Empty("name")}},
		"a host needs Find or List":                          {rules: rules{(&validation.Kind[string]{Name: "host"}).Empty("name")}},
	} {
		t.Run(want, func(t *testing.T) {
			byPath, inSchema := r.provider(nil).Mistakes()
			for front, err := range map[string]error{"Verify5": byPath, "InternalValidate": inSchema} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%s returned %v", front, err)
				}
			}
		})
	}
}

// InternalValidate may have only one half of a mux, so it reports only a kind that looks misspelt.
func TestOnlyVerifyReportsAKindThatNothingProvides(t *testing.T) {
	byPath, inSchema := row{rules: rules{seeing(refusing(0, "net"), "subscription")}}.provider(nil).Mistakes()
	if byPath == nil || inSchema != nil {
		t.Errorf("Verify5 returned %v, and InternalValidate %v", byPath, inSchema)
	}
	byPath, inSchema = row{paths: paths{"net": {Changes: "net"}}, rules: showsNet}.provider(nil).Mistakes()
	if byPath != nil || inSchema != nil {
		t.Errorf("with no mistake, Verify5 returned %v, and InternalValidate %v", byPath, inSchema)
	}
}
