package audit

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// event is a planned or an applied change.
type event struct {
	// Position is the number of events before this one.
	Position           int
	Run                string
	Change             uint64
	Type, Action, Name string
	Traits             []string // sorted
	Applied, Failed    bool
}

func (e event) id() changeID { return changeID{e.Run, e.Change} }

// spool keeps events in a temporary file. An outcome may come after its event, so only the end of
// the report shows which events matter, and a report from a pipe cannot be read again.
// The zero value is empty.
type spool struct {
	file    *os.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
	count   int
}

func (s *spool) add(line *reportfile.Line) error {
	if s.file == nil {
		file, err := os.CreateTemp("", "preflight-report")
		if err != nil {
			return fmt.Errorf("an audit needs a temporary file: %w", err)
		}
		s.file, s.buffer = file, bufio.NewWriter(file)
		s.encoder = gob.NewEncoder(s.buffer)
	}
	s.count++
	return s.encoder.Encode(event{
		Position: s.count - 1, Run: line.Run, Change: line.Change,
		Type: line.Type, Action: line.Action, Name: line.Name,
		Traits:  slices.Sorted(slices.Values(line.Traits)),
		Applied: line.Event == reportfile.Applied, Failed: line.Failed,
	})
}

// replay calls use for each event, in order. Nothing may be added after it.
func (s *spool) replay(use func(event)) error {
	if s.file == nil {
		return nil
	}
	if err := s.buffer.Flush(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	decoder := gob.NewDecoder(s.file)
	for range s.count {
		var e event
		if err := decoder.Decode(&e); err != nil {
			return fmt.Errorf("reading %s: %w", s.file.Name(), err)
		}
		use(e)
	}
	return nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
