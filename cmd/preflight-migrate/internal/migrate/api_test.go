package migrate

import (
	"go/types"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/packages"
)

// TestAdditionsMatchTheLibrary fails when a drop-in gains or loses a name, until
// the additions table follows.
func TestAdditionsMatchTheLibrary(t *testing.T) {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(dropIns)), maps.Values(dropIns))
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not compile")
	}
	byPath := map[string]*types.Package{}
	for _, pkg := range loaded {
		byPath[pkg.PkgPath] = pkg.Types
	}
	for original, dropIn := range dropIns {
		theirs, ours := byPath[original], byPath[dropIn]
		if ours.Name() != theirs.Name() {
			t.Errorf("%s is package %s, but %s is package %s", dropIn, ours.Name(), original, theirs.Name())
		}
		want := addition{members: map[string][]string{}}
		for _, name := range ours.Scope().Names() {
			obj, old := ours.Scope().Lookup(name), theirs.Scope().Lookup(name)
			if !obj.Exported() {
				continue
			}
			if old == nil {
				want.names = append(want.names, name)
				continue
			}
			had := membersOf(old)
			if name == "InternalMap" { // the SDK has these from v2.41
				had = append(had, "AttributeByPath", "BlockByPath")
			}
			for _, member := range membersOf(obj) {
				if !slices.Contains(had, member) {
					want.members[name] = append(want.members[name], member)
				}
			}
		}
		got := addition{names: additions[dropIn].names, members: map[string][]string{}}
		for typ, members := range additions[dropIn].members {
			if len(members) > 0 {
				got.members[typ] = members
			}
		}
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(want)); diff != "" {
			t.Errorf("additions[%q] (-library +table):\n%s", dropIn, diff)
		}
	}
}

// membersOf lists the exported fields and methods of a type, sorted.
func membersOf(obj types.Object) []string {
	if _, ok := obj.(*types.TypeName); !ok {
		return nil
	}
	var names []string
	if s, ok := obj.Type().Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if field.Exported() {
				names = append(names, field.Name())
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
		if method.Obj().Exported() {
			names = append(names, method.Obj().Name())
		}
	}
	slices.Sort(names)
	return names
}

func TestOutlinesCompile(t *testing.T) {
	for path := range additions {
		if _, err := (outlineImporter{}).Import(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestVersionsMatchGoMod(t *testing.T) {
	text, err := os.ReadFile("../../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	m := &module{file: file}
	for path, version := range mirrored {
		if r := m.requirement(path); r == nil || r.Mod.Version != version {
			t.Errorf("go.mod does not require %s %s", path, version)
		}
	}
}

func TestOurVersionKeepsUpWithTheChangelog(t *testing.T) {
	text, err := os.ReadFile("../../../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	newest := regexp.MustCompile(`(?m)^## v?(\d+\.\d+\.\d+)`).FindSubmatch(text)
	if newest == nil {
		t.Fatal("the changelog names no release")
	}
	if release := "v" + string(newest[1]); semver.Compare(ourVersion, release) < 0 {
		t.Errorf("ourVersion is %s, but the newest release is %s", ourVersion, release)
	}
}
