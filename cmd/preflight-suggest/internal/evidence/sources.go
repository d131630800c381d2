package evidence

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// sourcesOf joins what the Go files show of each resource.
func sourcesOf(files []*file) map[*provider.Type]Source {
	packages, byName := map[string]*code{}, map[string][]*code{}
	var folders []string
	for _, f := range files {
		if f.code.constructors == nil {
			continue
		}
		folder := path.Dir(f.name)
		if packages[folder] == nil {
			packages[folder] = &f.code
			byName[path.Base(folder)] = append(byName[path.Base(folder)], &f.code)
			folders = append(folders, folder)
		} else {
			packages[folder].add(f.code)
		}
	}

	sources := map[*provider.Type]Source{}
	for _, folder := range folders {
		pkg := packages[folder]
		for _, r := range pkg.registrations {
			candidates := []*code{pkg}
			if r.qualifier != "" {
				candidates = byName[r.qualifier]
			}
			for _, home := range candidates {
				if c, ok := home.constructors[r.function]; ok {
					sources[r.resource] = home.sourceOf(r.resource, c)
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(pkg.structs)) {
			if s := pkg.structs[name]; s.resource != nil {
				sources[s.resource] = s.source()
			}
		}
	}
	return sources
}

// add adds the code of another file in the same package.
func (c *code) add(other code) {
	c.registrations = append(c.registrations, other.registrations...)
	maps.Copy(c.constructors, other.constructors)
	maps.Copy(c.setIDs, other.setIDs)
	maps.Copy(c.constants, other.constants)
	maps.Copy(c.dataUses, other.dataUses)
	for name, s := range other.structs {
		known := c.structs[name]
		c.structs[name] = structure{cmp.Or(known.resource, s.resource), cmp.Or(known.at, s.at), known.embeds || s.embeds, cmp.Or(known.imports, s.imports)}
	}
}

func (c *code) sourceOf(resource *provider.Type, built constructor) Source {
	source := built.Source
	source.ReadIgnoresID = c.ignoresID(built.readers)
	for _, name := range built.creators {
		if id, ok := c.setIDs[name]; ok {
			source.ID = id.expression(resource, c.constants)
		}
	}
	return source
}

func (s structure) source() Source {
	var source Source
	if s.imports != nil {
		source = *s.imports
	} else if s.embeds {
		source.Importer = MayInherit
	}
	source.At = s.at
	return source
}
