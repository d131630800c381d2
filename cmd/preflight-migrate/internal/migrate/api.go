package migrate

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// An addition lists what one of Preflight's packages exports that the SDK's package does not.
type addition struct {
	names   []string            // at package level
	members map[string][]string // fields and methods, by a type that both have
}

// additions has the addition of each package. A test compares it with the real packages.
var additions = map[string]addition{
	ourSchema: {
		names: []string{
			"Action", "ConfigBlock", "Denied", "Derived", "FromSDK", "NetworkValidateFunc", "NetworkValidator", "Object", "OnCreate", "OnDelete",
			"OnReplace", "OnUpdate", "Postpone", "RetryAfter", "Rule", "RuleInput", "Settings", "Unavailable", "Warning", "Wrap",
		},
		members: map[string][]string{
			"Provider": {"Preflight", "SDK"},
			"Resource": {"Derived", "Rules", "SDK"},
			"Schema":   {"Changes", "Exposes", "NetworkValidateFunc", "NetworkValidators", "Provides", "ProvidesIn", "SDK"},
		},
	},
	ourModule + "/helper/resource":               harness,
	ourModule + "/helper/plugintesting/resource": harness,
	ourModule + "/customdiff":                    {names: []string{"Generate"}},
	ourModule + "/validation": {names: []string{
		"AllOf", "Always", "AnyOf", "Check", "Describe", "Each", "EachKey", "Field", "Kind", "Lookup", "Not", "Offline",
		"OfflineDiag", "Online", "Parent", "Quota", "RequiredKeys", "Resource", "Uncached", "Unique", "When", "WithClient",
	}},
}

var harness = addition{
	members: map[string][]string{"TestCase": nil, "TestStep": {"ExpectWarning"}},
}

// routes holds the SDK's fields through which code gets from one type in members to another.
var routes = map[string]string{
	"Provider": "Schema map[string]*Schema; ResourcesMap, DataSourcesMap map[string]*Resource",
	"Resource": "Schema map[string]*Schema; SchemaMap func() map[string]*Schema",
	"TestCase": "Steps []TestStep",
}

// outline declares just enough for the type checker to resolve uses of a.
func (a addition) outline() string {
	var b strings.Builder
	for _, name := range a.names {
		fmt.Fprintf(&b, "type %s any\n", name)
	}
	for typ, members := range a.members {
		fmt.Fprintf(&b, "type %s struct {\n%s\n", typ, routes[typ])
		for _, member := range members {
			fmt.Fprintf(&b, "%s any\n", member)
		}
		b.WriteString("}\n")
	}
	return b.String()
}

// has reports whether obj is an addition. An outline also declares types and fields that the SDK has.
func (a addition) has(obj types.Object) bool {
	if _, ok := obj.(*types.TypeName); ok {
		return slices.Contains(a.names, obj.Name())
	}
	for _, members := range a.members {
		if slices.Contains(members, obj.Name()) {
			return true
		}
	}
	return false
}

// addedNames holds every name in additions.
var addedNames = func() map[string]bool {
	set := map[string]bool{}
	for _, a := range additions {
		for _, name := range a.names {
			set[name] = true
		}
		for _, members := range a.members {
			for _, name := range members {
				set[name] = true
			}
		}
	}
	return set
}()
