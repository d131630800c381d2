package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// form is one way to declare a kind. A validation.Kind has one type of key and fixed names for
// the parents' attributes, so references that differ in those need a variable each.
type form struct {
	kind    *kind
	key     provider.Value
	parents string // joined by spaces
}

type variable struct {
	name    string
	kind    *kind
	key     provider.Value
	parents []string
	used    bool
}

var (
	word        = regexp.MustCompile(`[A-Za-z0-9]+`)
	initialisms = strings.Fields("acl api arn csi db dns http iam id ip ssh tls uri url uuid vm vpc vpn")
)

func (k *kind) parentNames() (names []string) {
	for _, p := range k.parents {
		names = append(names, p.attribute.Path)
	}
	return names
}

// variableFor returns the name of the variable for a form of a kind. used is false for an entry
// that is commented out.
func (r *renderer) variableFor(k *kind, key provider.Value, parents []string, used bool) string {
	f := form{k, key, strings.Join(parents, " ")}
	if r.byForm[f] == nil {
		words := k.name + " kind"
		if key != k.key.Holds {
			words += map[provider.Value]string{provider.Text: " as text", provider.Number: " as number"}[key]
		}
		if !slices.Equal(parents, k.parentNames()) {
			words += " in " + f.parents
		}
		r.byForm[f] = &variable{name: r.declare(identifier(words)), kind: k, key: key, parents: parents}
		r.variables = append(r.variables, r.byForm[f])
	}
	v := r.byForm[f]
	v.used = v.used || used
	return v.name
}

// identifier joins words to an unexported Go name.
func identifier(words string) string {
	var name string
	for _, w := range word.FindAllString(strings.ToLower(words), -1) {
		switch {
		case name == "" && w[0] <= '9':
			name = "a" + w
		case name == "":
			name = w
		case slices.Contains(initialisms, w):
			name += strings.ToUpper(w)
		default:
			name += strings.ToUpper(w[:1]) + w[1:]
		}
	}
	return name
}

func (r *renderer) writeKinds(b *strings.Builder) {
	slices.SortStableFunc(r.variables, func(a, b *variable) int { return compareKinds(a.kind, b.kind) })
	for i, v := range r.variables {
		found := v.kind.found
		if i > 0 && r.variables[i-1].kind == v.kind {
			found = []string{"The same kind, for attributes of another type or with other siblings."}
		}
		doubt := v.kind.doubt
		if doubt == "" && !v.used {
			doubt = "only entries that are commented out use it"
		}
		if doubt == "" {
			r.usesValidation = true
			r.usesFmt = r.usesFmt || v.key == provider.Number && len(v.kind.id) > 1
		}
		writeEntry(b, found, doubt, v.code())
		b.WriteString("\n")
	}
}

// code returns the declaration. It is indented, since gofmt leaves a comment as it is.
func (v *variable) code() string {
	k, keyType, key := v.kind, "string", "key"
	if v.key == provider.Number {
		keyType, key = "int", "fmt.Sprint(key)"
	}
	if len(k.id) == 1 {
		return fmt.Sprintf("var %s = &validation.Kind[%s]{Name: %q, Resource: %q}\n", v.name, keyType, k.name, k.key.Owner.Name)
	}

	var parents, unset, terms []string
	for i, p := range k.parents {
		parents = append(parents, fmt.Sprintf("{Kind: %q, Attribute: %q}", p.kind, v.parents[i]))
		unset = append(unset, fmt.Sprintf(`parents[%d] == ""`, i))
	}
	for _, part := range k.id {
		switch i := slices.IndexFunc(k.parents, func(p parent) bool { return p.attribute == part.Attribute }); {
		case part.Attribute == nil:
			terms = append(terms, strconv.Quote(part.Text))
		case i >= 0:
			terms = append(terms, fmt.Sprintf("parents[%d]", i))
		default:
			terms = append(terms, key)
		}
	}

	var b strings.Builder
	fmt.Fprintf(&b, "var %s = &validation.Kind[%s]{\n\tName: %q,\n", v.name, keyType, k.name)
	if parents != nil {
		fmt.Fprintf(&b, "\tParents: []validation.Parent{%s},\n", strings.Join(parents, ", "))
	}
	fmt.Fprintf(&b, "\tResource: %q,\n\tArguments: func(parents []string, key %s) map[string]any {\n", k.key.Owner.Name, keyType)
	if unset != nil {
		fmt.Fprintf(&b, "\t\tif %s {\n\t\t\treturn nil // not checked, since the default is not known\n\t\t}\n", strings.Join(unset, " || "))
	}
	fmt.Fprintf(&b, "\t\treturn map[string]any{\"id\": %s}\n\t},\n}\n", strings.Join(terms, " + "))
	return b.String()
}
