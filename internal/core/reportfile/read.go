package reportfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// maxLine keeps a large file of another kind out of memory.
const maxLine = 16 << 20

var errCut = errors.New("the line is cut short")

// lineStart begins every line that a provider writes. It cannot occur inside one, as JSON escapes
// the quotes in a string.
var lineStart = []byte(`{"v":`)

// Read calls use for each line, which use must not keep. It leaves out lines that are cut short,
// as when their writer was killed, and returns the number of the first and how many there are.
func Read(name string, use func(*Line) error) (firstCut, cuts int, err error) {
	file, err := os.Open(name)
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()

	scanner := bufio.NewScanner(file)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	var line Line
	number := 0
	for scanner.Scan() {
		number++
		text := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\uFEFF")))
		if len(text) == 0 {
			continue
		}
		err := decode(text, &line)
		if err != nil {
			// The next writer goes on from where a cut line ends.
			if i := bytes.LastIndex(text, lineStart); i > 0 && endsEarly(text[:i]) {
				firstCut, cuts = cmp.Or(firstCut, number), cuts+1
				err = decode(text[i:], &line)
			}
		}
		if errors.Is(err, errCut) {
			firstCut, cuts = cmp.Or(firstCut, number), cuts+1
			continue
		}
		if err == nil {
			err = use(&line)
		}
		if err != nil {
			return 0, 0, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return 0, 0, fmt.Errorf("%s:%d: the line is too long for a report", name, number+1)
	}
	return firstCut, cuts, scanner.Err()
}

// decode accepts fields, codes and events that it does not know, since a version may gain them.
func decode(text []byte, line *Line) error {
	*line = Line{}
	err := json.Unmarshal(text, line)
	switch {
	case line.V > Version: // This comes first, since a newer field may have another type.
		return fmt.Errorf("the line has format version %d, and this program reads up to %d; install a newer one", line.V, Version)
	case text[0] != '{':
		return fmt.Errorf("the line starts with %+.12q; a report is UTF-8 with a JSON object on each line", text)
	case err != nil && endsEarly(text):
		return errCut
	case err != nil:
		return fmt.Errorf("the line is damaged: %w", err)
	case line.V < 1:
		return errors.New(`the line has no version "v", so it is not from a Preflight report`)
	case line.Event == "" && !isOutcome(line.Outcome):
		return fmt.Errorf("the line is damaged: %.40q is no outcome", line.Outcome)
	}
	return nil
}

func endsEarly(text []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func isOutcome(o Outcome) bool {
	switch o {
	case Passed, Rejected, Warned, Postponed, Skipped, Unanswered:
		return true
	}
	return false
}
