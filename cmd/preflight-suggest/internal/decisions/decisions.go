// Package decisions reads and adds to the file in which an author overrules the draft.
package decisions

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const format = 1

// Empty is the text of a new file.
const Empty = `# Your decisions about the checks that preflight-suggest drafts. Run it again after each change.
# "preflight-suggest -explain" lists the checks and kinds. Preflight's docs/suggest.md has the format.
format = 1
`

// The severities. A check without one warns, and is still undecided.
const (
	Error = "error"
	Warn  = "warn"
)

// File has the decisions, in the author's order.
type File struct {
	Format int     `hcl:"format"`
	Checks []Check `hcl:"check,block"`
	Kinds  []Kind  `hcl:"kind,block"`
}

// Check is about the check of one attribute.
type Check struct {
	Address string `hcl:"address,label"`
	// Use leaves the check out, or accepts one that the draft doubts.
	Use *bool `hcl:"use"`
	// Kinds, if set, has the keys of the kinds that the attribute names, in place of the draft's.
	// An entry for which [IsVariable] holds is a hand-written kind instead.
	Kinds    []string  `hcl:"kinds,optional"`
	Severity string    `hcl:"severity,optional"`
	At       hcl.Range `hcl:",def_range"`
}

// IsVariable reports whether an entry of a check's Kinds names a Go variable. An address has a dot.
func IsVariable(entry string) bool { return token.IsIdentifier(entry) }

// Kind is about the kind whose key is the attribute at Address.
type Kind struct {
	Address string `hcl:"address,label"`
	// Use leaves out all checks of the kind, or accepts a kind that the draft doubts.
	Use *bool `hcl:"use"`
	// String and Int name hand-written variables of type *validation.Kind[string] and [int].
	String string `hcl:"string,optional"`
	Int    string `hcl:"int,optional"`
	// Parents are the attributes beside the key that hold the parents of a hand-written kind.
	Parents []string  `hcl:"parents,optional"`
	At      hcl.Range `hcl:",def_range"`
}

// HandWritten reports whether the author's Go takes the place of the drafted kind.
func (k Kind) HandWritten() bool { return k.String != "" || k.Int != "" }

// Errorf returns an error about the decision that starts at a place.
func Errorf(at hcl.Range, format string, arguments ...any) error {
	return fmt.Errorf("%s:%d: %s", at.Filename, at.Start.Line, fmt.Sprintf(format, arguments...))
}

// Parse reads a file. It does not know whether the addresses exist.
func Parse(name string, text []byte) (*File, error) {
	syntax, diags := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, errors.Join(diags.Errs()...)
	}
	// The format comes first, since a later one may have blocks that this program does not know.
	var head struct {
		Format int      `hcl:"format"`
		Rest   hcl.Body `hcl:",remain"`
	}
	if diags := gohcl.DecodeBody(syntax.Body, nil, &head); diags.HasErrors() {
		return nil, fmt.Errorf("%s: it needs the line \"format = %d\"", name, format)
	}
	if head.Format != format {
		return nil, fmt.Errorf("%s: it has format %d, and this preflight-suggest reads only format %d", name, head.Format, format)
	}
	var f File
	if diags := gohcl.DecodeBody(syntax.Body, nil, &f); diags.HasErrors() {
		slices.SortStableFunc(diags, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
		return nil, errors.Join(diags.Errs()...)
	}
	return &f, f.validate()
}

func (f *File) validate() error {
	var errs []error
	first := map[string]int{}
	once := func(block, address string, at hcl.Range) {
		if line, seen := first[block+address]; seen {
			errs = append(errs, Errorf(at, "line %d has the %s %q too; join the two blocks", line, block, address))
		}
		first[block+address] = at.Start.Line
	}
	for _, c := range f.Checks {
		once("check", c.Address, c.At)
		if c.Severity != "" && c.Severity != Error && c.Severity != Warn {
			errs = append(errs, Errorf(c.At, "the severity is %q; want %q or %q", c.Severity, Error, Warn))
		}
		if c.Kinds != nil && len(c.Kinds) == 0 {
			errs = append(errs, Errorf(c.At, "kinds is empty; to leave the check out, set use = false"))
		}
	}
	for _, k := range f.Kinds {
		once("kind", k.Address, k.At)
		for _, variable := range []string{k.String, k.Int} {
			if variable != "" && !token.IsIdentifier(variable) {
				errs = append(errs, Errorf(k.At, "%q is not the name of a Go variable", variable))
			}
		}
		if k.Parents != nil && !k.HandWritten() {
			errs = append(errs, Errorf(k.At, "only a hand-written kind takes parents; set string or int too"))
		}
	}
	return errors.Join(errs...)
}

// AddSeverity returns the text with a severity for the check at an address, and keeps all else.
// It adds nothing if the author has given that check a severity, or has left it out.
func AddSeverity(name string, text []byte, address, severity string) (_ []byte, added bool, _ error) {
	f, err := Parse(name, text)
	if err != nil {
		return nil, false, err
	}
	line := fmt.Sprintf("  severity = %q\n", severity)
	i := slices.IndexFunc(f.Checks, func(c Check) bool { return c.Address == address })
	if i < 0 {
		return fmt.Appendf(nil, "%s\n\ncheck %q {\n%s}\n", bytes.TrimRight(text, "\n"), address, line), true, nil
	}
	c := f.Checks[i]
	if c.Severity != "" || c.Use != nil && !*c.Use {
		return text, false, nil
	}
	syntax, _ := hclsyntax.ParseConfig(text, name, hcl.InitialPos) // Parse has accepted it
	blocks := syntax.Body.(*hclsyntax.Body).Blocks
	block := blocks[slices.IndexFunc(blocks, func(b *hclsyntax.Block) bool { return b.Range().ContainsPos(c.At.Start) })]
	open, end := block.OpenBraceRange.End.Byte, block.CloseBraceRange.Start.Byte
	// A block on one line may have only one attribute, so the braces get lines of their own.
	inside := bytes.TrimRight(text[open:end], " \t\n")
	if block.OpenBraceRange.Start.Line == block.CloseBraceRange.Start.Line && len(inside) > 0 {
		inside = fmt.Appendf(nil, "\n  %s", bytes.TrimSpace(inside))
	}
	return fmt.Appendf(nil, "%s%s\n%s%s", text[:open], inside, line, text[end:]), true, nil
}
