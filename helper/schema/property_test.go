package schema_test

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

// drawer draws a schema with a check on every node, and configurations for it.
type drawer struct {
	*rapid.T
	calls *rig.Recorder
	next  int // makes every scalar but a bool unique, so that none is cached
}

func (d *drawer) chance(oneIn int) bool { return rapid.IntRange(1, oneIn).Draw(d.T, "chance") == oneIn }

func (d *drawer) record(k string, v, _ any) ([]string, []error) {
	d.calls.Note("%s=%T:%s", k, v, canonical(v))
	return nil, nil
}

func canonical(v any) string {
	var parts []string
	switch v := v.(type) {
	case *schema.Set:
		for _, elem := range v.List() {
			parts = append(parts, canonical(elem))
		}
		slices.Sort(parts)
	case list:
		for _, elem := range v {
			parts = append(parts, canonical(elem))
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, key+":"+canonical(v[key]))
		}
	default:
		return fmt.Sprintf("%T(%v)", v, v)
	}
	return "[" + strings.Join(parts, " ") + "]"
}

func (d *drawer) scalarSchema(types ...schema.ValueType) *schema.Schema {
	types = append(types, schema.TypeString, schema.TypeInt, schema.TypeFloat)
	return &schema.Schema{Type: rapid.SampledFrom(types).Draw(d.T, "type"), NetworkValidateFunc: d.record}
}

// attributes names sets s0, s1..., so that their positions can be blanked in keys.
func (d *drawer) attributes(depth int) rig.Attributes {
	m := rig.Attributes{}
	for i := range rapid.IntRange(1, 3).Draw(d.T, "attributes") {
		s := d.scalarSchema(schema.TypeBool, schema.TypeList, schema.TypeSet, schema.TypeMap, schema.TypeList, schema.TypeSet)
		s.Optional = true
		switch {
		case s.Type == schema.TypeMap:
			s.Elem = d.scalarSchema()
		case s.Type != schema.TypeList && s.Type != schema.TypeSet:
		case depth > 0 && d.chance(2):
			block := d.attributes(depth - 1)
			block["serial"] = &schema.Schema{Type: schema.TypeInt, Required: true}
			s.Elem = &schema.Resource{Schema: block}
		default:
			s.Elem = d.scalarSchema()
		}
		m[map[bool]string{true: "s", false: "a"}[s.Type == schema.TypeSet]+strconv.Itoa(i)] = s
	}
	return m
}

// drawn is a configured value, with what a check should be given for it.
type drawn struct {
	config, got any
	waiting     bool
	calls       []string
}

func (v *drawn) add(part drawn) {
	v.waiting, v.calls = v.waiting || part.waiting, append(v.calls, part.calls...)
}

func (d *drawer) block(m rig.Attributes, prefix string) (v drawn) {
	config, got := object{}, object{}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		got[name] = m[name].ZeroValue()
		if name == "serial" {
			d.next++
			config[name], got[name] = d.next, d.next
		} else if !d.chance(5) {
			part := d.value(m[name], prefix+name)
			v.add(part)
			config[name], got[name] = part.config, part.got
		}
	}
	v.config, v.got = config, got
	return v
}

func (d *drawer) value(s *schema.Schema, key string) (v drawn) {
	if d.chance(7) {
		return drawn{config: unknown, waiting: true}
	}
	d.next++
	n := rapid.IntRange(0, 3).Draw(d.T, "length")
	block, isBlock := s.Elem.(*schema.Resource)
	switch s.Type {
	case schema.TypeMap:
		config, got := object{}, object{}
		for _, name := range []string{"k", "with.dot", "z"}[:n] {
			part := d.value(s.Elem.(*schema.Schema), key+"."+name)
			v.add(part)
			config[name], got[name] = part.config, part.got
		}
		v.config, v.got = config, got
	case schema.TypeList, schema.TypeSet:
		config, got := list{}, list{}
		for i := range n {
			var part drawn
			if isBlock {
				part = d.block(block.Schema, fmt.Sprintf("%s.%d.", key, i))
			} else {
				part = d.value(s.Elem.(*schema.Schema), fmt.Sprintf("%s.%d", key, i))
			}
			v.add(part)
			config, got = append(config, part.config), append(got, part.got)
		}
		v.config, v.got = config, got
		if s.Type == schema.TypeSet {
			v.got = schema.NewSet(func(elem any) int { return schema.HashString(canonical(elem)) }, got)
		}
	default:
		v.config = map[schema.ValueType]any{
			schema.TypeString: "v" + strconv.Itoa(d.next), schema.TypeInt: d.next,
			schema.TypeFloat: float64(d.next) + float64(n)/4, schema.TypeBool: n%2 == 0,
		}[s.Type]
		v.got = v.config
	}
	if absent := isBlock && n == 0; !v.waiting && !absent {
		v.calls = append(v.calls, fmt.Sprintf("%s=%T:%s", key, v.got, canonical(v.got)))
	}
	return v
}

var (
	setPosition = regexp.MustCompile(`(s\d)\.\d`)
	anyPosition = regexp.MustCompile(`\.\d`)
)

// comparableCalls blanks the positions that are not defined: those in a set, and
// those of values that can repeat, which are asked about once.
func comparableCalls(calls []string) []string {
	var out []string
	for _, call := range calls {
		key, v, _ := strings.Cut(call, "=")
		key = setPosition.ReplaceAllString(key, "$1.*")
		if strings.HasPrefix(v, "bool") || strings.HasSuffix(v, ":[]") {
			key = anyPosition.ReplaceAllString(key, ".*")
		}
		out = append(out, key+"="+v)
	}
	slices.Sort(out)
	return slices.Compact(out)
}

func seeded(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("20260101"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestChecksSeeExactlyTheKnownSetValues(t *testing.T) {
	seeded(t)
	rapid.Check(t, func(rt *rapid.T) {
		d := &drawer{T: rt, calls: &rig.Recorder{}}
		m := d.attributes(2)
		v := d.block(m, "")
		findings, err := plantest.Run(t.Context(), plantest.Case{Provider: rig.Provider(m), Resource: rig.Type, Config: v.config.(object)})
		if err != nil || len(findings) > 0 {
			rt.Fatalf("planning %v: %v, %v", v.config, err, findings)
		}
		if diff := cmp.Diff(comparableCalls(v.calls), comparableCalls(d.calls.Take()), cmpopts.EquateEmpty()); diff != "" {
			rt.Fatalf("calls for %v (-want +got):\n%s", v.config, diff)
		}
	})
}

func TestAnUnrelatedUpdateChecksNothing(t *testing.T) {
	seeded(t)
	rapid.Check(t, func(rt *rapid.T) {
		d := &drawer{T: rt, calls: &rig.Recorder{}}
		m := d.attributes(2)
		v := d.block(m, "")
		if v.waiting {
			rt.Skip("a state has no unknowns")
		}
		state := v.config.(object)
		config := maps.Clone(state)
		config["note"] = "new"
		findings, err := plantest.Run(t.Context(), plantest.Case{Provider: rig.Provider(m), Resource: rig.Type, Config: config, State: state})
		if calls := d.calls.Take(); err != nil || len(findings)+len(calls) > 0 {
			rt.Fatalf("planning %v: %v, findings %v, calls %v", config, err, findings, calls)
		}
	})
}
