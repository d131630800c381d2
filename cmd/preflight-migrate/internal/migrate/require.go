package migrate

import (
	"bytes"
	"slices"

	"golang.org/x/mod/modfile"
)

// These edits splice lines because modfile.Format would restyle the whole
// file, line endings included.

// withRequirement returns go.mod with Preflight added to the first block of
// direct requirements, in order, or else as a statement at the end.
func (m *module) withRequirement() []byte {
	eol := lineEnding(m.text)
	requirement := ourModule + " " + ourVersion + eol
	lines := slices.Collect(bytes.Lines(m.text))

	if block := m.directBlock(); block != nil {
		after := block.LParen.Pos.Line
		for _, line := range block.Line {
			if line.Token[0] < ourModule {
				after = line.End.Line
			}
		}
		return bytes.Join(slices.Insert(lines, after, []byte("\t"+requirement)), nil)
	}
	if !bytes.HasSuffix(m.text, []byte("\n")) {
		lines = append(lines, []byte(eol))
	}
	return bytes.Join(append(lines, []byte(eol+"require "+requirement)), nil)
}

func (m *module) directBlock() *modfile.LineBlock {
	for _, r := range m.file.Require {
		for _, stmt := range m.file.Syntax.Stmt {
			if block, ok := stmt.(*modfile.LineBlock); ok && !r.Indirect && slices.Contains(block.Line, r.Syntax) {
				return block
			}
		}
	}
	return nil
}

// withoutRequirement returns go.mod without Preflight's requirement. It
// reverses withRequirement.
func (m *module) withoutRequirement() []byte {
	lines := slices.Collect(bytes.Lines(m.text))
	blank := func(i int) bool { return i >= len(lines) || len(bytes.TrimSpace(lines[i])) == 0 }
	for _, r := range m.file.Require {
		if r.Mod.Path != ourModule {
			continue
		}
		i := r.Syntax.Start.Line - 1
		lines[i] = nil
		if i > 0 && blank(i-1) && blank(i+1) {
			lines[i-1] = nil
		}
	}
	return bytes.Join(lines, nil)
}
