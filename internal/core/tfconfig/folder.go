package tfconfig

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// address names something within a module. Only the blocks that a provider serves have a type.
type address struct{ keyword, typeName, name string }

// The keywords of addresses. A local value and a provider requirement are each kept as a block with the
// argument "value".
const (
	managed     = "resource"
	dataSource  = "data"
	ephemeral   = "ephemeral"
	action      = "action"
	provider    = "provider"
	variable    = "var"
	local       = "local"
	output      = "output"
	moduleCall  = "module"
	requirement = "required provider"
)

var keywords = map[settings.Class]string{
	settings.Resource: managed, settings.DataSource: dataSource, settings.Ephemeral: ephemeral, settings.Action: action,
	settings.Provider: provider,
}

// String returns the address as a reference spells it.
func (a address) String() string {
	switch {
	case a.keyword == managed:
		return a.typeName + "." + a.name
	case a.typeName == "":
		return a.keyword + "." + a.name
	}
	return a.keyword + "." + a.typeName + "." + a.name
}

// folder is the parsed source of a module, which many calls may share.
type folder struct {
	path      string
	addresses []address // sorted
	// blocks has two blocks for an address if there are .tofu files: the one that Terraform sees, and the
	// one that OpenTofu sees. A provider cannot tell which of them has started it.
	blocks map[address][]*block
	unread []*file
}

// block is a declaration, with its overrides applied.
type block struct {
	body    body
	written *written // set when first needed
}

func (b *block) createsFirst() bool {
	return isTrue(bodyOf(b.body["lifecycle"])["create_before_destroy"])
}

func readFolder(dir string) (*folder, error) {
	files, err := readFiles(dir)
	f := &folder{blocks: map[address][]*block{}}
	replaced := map[string]bool{}
	for _, file := range files {
		if file.err != nil {
			f.unread = append(f.unread, file)
		}
		if file.tofu {
			at := strings.LastIndex(file.name, ".tofu")
			replaced[file.name[:at]+".tf"+file.name[at+len(".tofu"):]] = true
		}
	}
	f.add(files, func(file *file) bool { return !file.tofu })
	if len(replaced) > 0 {
		f.add(files, func(file *file) bool { return !replaced[file.name] })
	}
	f.addresses = slices.SortedFunc(maps.Keys(f.blocks), func(a, b address) int {
		return cmp.Or(cmp.Compare(a.keyword, b.keyword), cmp.Compare(a.typeName, b.typeName), cmp.Compare(a.name, b.name))
	})
	return f, err
}

// add adds the blocks of the files that one CLI reads.
func (f *folder) add(files []*file, reads func(*file) bool) {
	latest := map[address]*block{}
	for _, overrides := range []bool{false, true} {
		for _, file := range files {
			if file.override != overrides || !reads(file) {
				continue
			}
			for _, d := range file.declarations {
				for at, b := range d.bodies() {
					if base := latest[at]; overrides && base != nil {
						base.body = overridden(base.body, b)
						continue
					}
					latest[at] = &block{body: b}
					f.blocks[at] = append(f.blocks[at], latest[at])
				}
			}
		}
	}
}

// bodies returns what the declaration declares.
func (d declaration) bodies() map[address]body {
	bodies := map[address]body{}
	switch d.keyword {
	case "locals":
		for name, e := range d.body {
			bodies[address{keyword: local, name: name}] = body{"value": e}
		}
	case "terraform":
		for name, e := range members(d.body["required_providers"]) {
			bodies[address{keyword: requirement, name: name}] = body{"value": e}
		}
	case "variable":
		bodies[address{keyword: variable, name: d.labels[0]}] = d.body
	case provider: // all have one type, since nothing says which local name is ours
		alias, _ := literal(d.body["alias"])
		bodies[address{provider, settings.ProviderType, d.labels[0] + "." + alias}] = d.body
	case output, moduleCall:
		bodies[address{keyword: d.keyword, name: d.labels[0]}] = d.body
	default:
		bodies[address{d.keyword, d.labels[0], d.labels[1]}] = d.body
	}
	return bodies
}

// overridden returns base with the arguments of an override. Only lifecycle is merged setting by setting.
func overridden(base, override body) body {
	merged := maps.Clone(base)
	maps.Copy(merged, override)
	if base["lifecycle"] != nil && override["lifecycle"] != nil {
		lifecycle := bodyOf(base["lifecycle"])
		for name, e := range members(override["lifecycle"]) {
			if len(items(e)) > 0 { // an empty ignore_changes overrides nothing
				lifecycle[name] = e
			}
		}
		merged["lifecycle"] = lifecycle.object()
	}
	return merged
}
