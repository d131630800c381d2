package tfconfig

import (
	"path/filepath"
	"strings"
)

// module is the root module, or one call of a module. All instances of a call are one module.
type module struct {
	config *Config
	*folder
	prefix   string // of the addresses in it: "module.a.module.b."
	parent   *module
	call     address // in the parent
	children map[string]*module
	followed map[question]*flow
}

// load reads the root module, and all that it calls.
func (c *Config) load() {
	if !c.loaded {
		c.loaded = true
		c.addModule(&module{}, "", ".")
		c.mayCreateFirst = c.mayCreateFirst || len(c.members) == 0 || !c.missing.isEmpty()
	}
}

// addModule completes m from a folder, and adds the modules that it calls. key is m's in modules.json.
func (c *Config) addModule(m *module, key, dir string) {
	m.config, m.folder = c, c.folderAt(dir, m.parent == nil)
	m.children, m.followed = map[string]*module{}, map[question]*flow{}
	c.mayCreateFirst = c.mayCreateFirst || len(m.unread) > 0
	for _, at := range m.addresses {
		if at.typeName != "" {
			t := blockType{at.keyword, at.typeName}
			for _, b := range m.blocks[at] {
				c.members[t] = append(c.members[t], member{module: m, at: at, block: b})
				c.mayCreateFirst = c.mayCreateFirst || b.createsFirst()
			}
		}
		if at.keyword != moduleCall {
			continue
		}
		if c.manifest == nil {
			c.manifest = readManifest(c.resolve(c.dataDir))
		}
		childKey := strings.TrimPrefix(key+"."+at.name, ".")
		childDir, installed := c.manifest[childKey]
		if !installed || at.name == "" {
			c.missing = notInstalled(m.prefix + at.String())
			continue
		}
		m.children[at.name] = &module{prefix: m.prefix + at.String() + ".", parent: m, call: at}
		c.addModule(m.children[at.name], childKey, childDir)
	}
}

func notInstalled(call string) sources { return unread(call, "is not installed") }

func (c *Config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.dir, path)
}

func (c *Config) folderAt(dir string, isRoot bool) *folder {
	dir = filepath.Clean(dir)
	if c.folders[dir] == nil {
		f, err := readFolder(c.resolve(dir))
		if err != nil && !isRoot { // without a root module there is no configuration, and so no doubt
			f.unread = append(f.unread, &file{err: errUnreadable})
		}
		f.path, c.folders[dir] = dir, f
	}
	return c.folders[dir]
}

func (f *folder) unreadFile(file *file) sources {
	return unread(filepath.ToSlash(filepath.Join(f.path, file.name)), file.err.Error())
}

// question is what is followed once in a module.
type question struct {
	at    address
	about string // empty for the value of the address
}

// once returns the answer to a question about an address, which is the join of those for its blocks.
func (m *module) once(q question, answer func(b *block) *flow) *flow {
	if f, ok := m.followed[q]; ok {
		return f
	}
	name := m.prefix + q.at.String()
	m.config.depth++
	defer func() { m.config.depth-- }()
	if m.config.depth > maxFollowed {
		return whole(unread(name, "is too far to follow"))
	}
	m.followed[q] = whole(unread(name, "refers to itself"))

	var flows []*flow
	blocks := m.blocks[q.at]
	for _, b := range blocks {
		flows = append(flows, answer(b))
	}
	for _, file := range m.unread {
		if (len(blocks) == 0 || file.override || file.tofu) && file.mayDeclare(q.at.name) {
			flows = append(flows, whole(m.unreadFile(file)))
		}
	}
	if len(flows) == 0 {
		flows = append(flows, whole(unread(name, "is not declared")))
	}
	m.followed[q] = join(flows...)
	return m.followed[q]
}
