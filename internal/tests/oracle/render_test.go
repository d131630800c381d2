package oracle_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const secondAlias = "second"

// slowMilliseconds is long enough for all else to be planned first, and well under the time that a request waits.
const slowMilliseconds = 500

// String returns the configuration as HCL.
func (c config) String() string {
	var out strings.Builder
	// Even if no block uses the alias, a removed resource may.
	fmt.Fprintf(&out, "provider \"walk\" { alias = %q }\n", secondAlias)
	if slices.ContainsFunc(c.blocks, func(b *block) bool { return b.slow }) {
		fmt.Fprintf(&out, "data \"slow_wait\" \"gap\" { ms = %d }\n", slowMilliseconds)
	}
	for _, b := range c.blocks {
		fmt.Fprintf(&out, "resource %q %q {\n  %s\n}\n", b.resourceType, b.label, strings.Join(c.body(b), "\n  "))
	}
	for _, p := range c.foreign {
		fmt.Fprintf(&out, "resource %q %q { name = %[2]q }\n", p.from, p.to)
	}
	for _, p := range c.imports {
		fmt.Fprintf(&out, "import {\n  id = %q\n  to = %s\n}\n", p.from, p.to)
	}
	for _, p := range c.moves {
		fmt.Fprintf(&out, "moved {\n  from = %s\n  to = %s\n}\n", p.from, p.to)
	}
	return out.String()
}

func (c config) body(b *block) []string {
	var lines, dependsOn []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	set := func(attribute, value string) {
		if attribute == b.unknown {
			value = fmt.Sprintf(`[%s][timestamp() == "" ? 1 : 0]`, value)
		}
		add("%s = %s", attribute, value)
	}
	if b.aliased {
		add("provider = walk.%s", secondAlias)
	}
	list := `["` + strings.Join(b.names, `", "`) + `"]`
	switch b.repeat {
	case "count":
		add("count = %d", len(b.names))
		set("name", list+"[count.index]")
	case "for_each":
		add("for_each = toset(%s)", list)
		set("name", "each.key")
	default:
		set("name", strconv.Quote(b.names[0]))
	}
	for _, r := range kindNamed(b.kind).references {
		l := b.links[r.attribute]
		value := strconv.Quote(l.text)
		foreign := kindNamed(r.target).otherType() + "." + l.text
		switch target, i := c.target(l); {
		case l.style == foreignExpression:
			value = foreign + ".name"
		case l.style == foreignDependsOn:
			dependsOn = append(dependsOn, foreign)
		case target != nil && l.style == expression:
			value = target.instanceAddress(i) + "." + l.attribute
		case target != nil && l.style == literalWithDependsOn && !slices.Contains(dependsOn, target.address()):
			dependsOn = append(dependsOn, target.address())
		}
		set(r.attribute, value)
	}
	if b.size != 0 {
		set("size", strconv.Itoa(b.size))
	}
	if b.note != "" {
		add("note = %q", b.note)
	}
	if b.generation != "" {
		add("generation = %q", b.generation)
	}
	if first, _ := c.target(link{serial: b.after}); first != nil {
		dependsOn = append(dependsOn, first.address())
	}
	if b.slow {
		dependsOn = append(dependsOn, "data.slow_wait.gap")
	}
	if len(dependsOn) > 0 {
		add("depends_on = [%s]", strings.Join(dependsOn, ", "))
	}
	if b.ignore == "" && !b.createBeforeDestroy {
		return lines
	}
	add("lifecycle {")
	if b.ignore != "" {
		add("  ignore_changes = [%s]", b.ignore)
	}
	if b.createBeforeDestroy {
		add("  create_before_destroy = true")
	}
	return append(lines, "}")
}
