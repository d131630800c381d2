package sim_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// This file spells a scenario for the real CLI.

func address(i int) string { return fmt.Sprint(typeName, ".r", i) }

func addresses(indexes []int) (all []string) {
	for _, i := range indexes {
		all = append(all, address(i))
	}
	return all
}

func (s scenario) hcl() string {
	var b strings.Builder
	fmt.Fprintf(&b, "provider \"sim\" {\n%s}\n", when(s.unknownConfig, "token = timestamp()\n"))
	for i, r := range s.resources {
		if n := r.config; n.exists() {
			fmt.Fprintf(&b, `resource %q "r%d" {
				bridges    = %q
				name       = %q
				peer       = %q
				pinned     = %t
				port       = %d
				protected  = %t
				size       = %d
				zone       = %q
				depends_on = [%s]
				lifecycle { create_before_destroy = %t }
			}
			`, typeName, i, n.Bridges, n.Name, n.Peer, n.Pinned, n.Port, n.Protected, n.Size, n.Zone, strings.Join(addresses(r.dependsOn), ", "), r.createFirst)
		}
		b.WriteString(when(r.imported, fmt.Sprintf("import {\nto = %s\nid = %q\n}\n", address(i), idOf(i))))
		b.WriteString(when(r.forgotten, fmt.Sprintf("removed {\nfrom = %s\nlifecycle { destroy = false }\n}\n", address(i))))
	}
	return b.String()
}

func (s scenario) stateFile() []byte {
	type object = map[string]any
	var resources []object
	for i, r := range s.resources {
		if r.state.exists() {
			resources = append(resources, object{
				"mode": "managed", "type": typeName, "name": fmt.Sprint("r", i),
				"provider": fmt.Sprintf(`provider["registry.%s/hashicorp/sim"]`, cmp.Or(when(s.cli == openTofu, "opentofu.org"), "terraform.io")),
				"instances": []object{{
					"attributes": r.state.withID(idOf(i)), "private": []byte(storedPrivate(idOf(i))), "status": when(r.tainted, "tainted"),
					"dependencies": addresses(s.ancestors(i, true)), "create_before_destroy": r.createFirst,
				}},
			})
		}
	}
	return must(json.Marshal(object{"version": 4, "resources": resources}))
}

func (s scenario) flags() []string {
	flags := []string{fmt.Sprint("-parallelism=", cmp.Or(s.parallelism, 10)), fmt.Sprint("-refresh=", !s.noRefresh)}
	for i, r := range s.resources {
		if r.forced {
			flags = append(flags, "-replace="+address(i))
		}
	}
	return flags
}
