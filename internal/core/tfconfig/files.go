package tfconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

const (
	// maxParsed is the size of the largest file that is parsed.
	maxParsed = 4 << 20
	// maxSearched is the size of the largest file that is searched for the names that it may declare.
	maxSearched = 64 << 20
)

// The reasons for which a file is not read. Each ends a sentence that begins with the file's name.
var (
	errUnreadable = errors.New("cannot be read")
	errTooLarge   = fmt.Errorf("is larger than %d MiB", maxParsed>>20)
	errTooDeep    = fmt.Errorf("is nested more than %d deep", maxNesting)
	errSyntax     = errors.New("does not parse")
)

// file is one configuration file.
type file struct {
	name     string
	override bool
	tofu     bool // only OpenTofu reads it

	declarations []declaration
	// err says why there are no declarations. text is then the content, or nil if that is not known.
	err  error
	text []byte
}

// readFiles parses the configuration files in a folder, in the order of their names.
func readFiles(dir string) ([]*file, error) {
	entries, err := os.ReadDir(dir)
	var files []*file
	for _, entry := range entries {
		name := entry.Name()
		native := strings.TrimSuffix(name, ".json")
		extension := filepath.Ext(native)
		if extension != ".tf" && extension != ".tofu" || strings.HasPrefix(name, ".") || entry.IsDir() {
			continue
		}
		stem := strings.TrimSuffix(native, extension)
		f := &file{name: name, tofu: extension == ".tofu", override: stem == "override" || strings.HasSuffix(stem, "_override")}
		f.text, f.err = readFile(filepath.Join(dir, name))
		if f.err == nil {
			f.declarations, f.err = parse(f.text, native != name)
		}
		if f.err == nil {
			f.text = nil
		}
		files = append(files, f)
	}
	return files, err
}

// readFile returns the content of a regular file, without a byte-order mark. Opening a pipe could block.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, errUnreadable
	}
	if info.Size() > maxSearched {
		return nil, errTooLarge
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, errUnreadable
	}
	defer f.Close()
	text := make([]byte, info.Size())
	if _, err := io.ReadFull(f, text); err != nil {
		return nil, errUnreadable
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF")), nil
}

func parse(text []byte, isJSON bool) (declarations []declaration, err error) {
	defer func() {
		if recover() != nil { // HCL's parser panics on some broken input
			declarations, err = nil, errSyntax
		}
	}()
	switch {
	case len(text) > maxParsed:
		return nil, errTooLarge
	case isJSON:
		return parseJSON(text)
	}
	return parseNative(text)
}

// mayDeclare reports whether the file was not read, and could declare something of this name.
func (f *file) mayDeclare(name string) bool {
	return f.err != nil && (f.text == nil || bytes.Contains(f.text, []byte(name)))
}

// readManifest returns the folder of each module call that `terraform init` has installed.
func readManifest(dataDir string) map[string]string {
	var manifest struct{ Modules []struct{ Key, Dir string } }
	text, err := readFile(filepath.Join(dataDir, "modules", "modules.json"))
	dirs := map[string]string{}
	if err == nil && json.Unmarshal(text, &manifest) == nil {
		for _, m := range manifest.Modules {
			dirs[m.Key] = filepath.FromSlash(m.Dir)
		}
	}
	return dirs
}
