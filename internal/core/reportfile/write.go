package reportfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"time"
)

// Append adds lines to the file, which it creates if need be. It writes in one call, which the
// system does not mix with that of another process.
func Append(path string, lines []Line) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	now := time.Now().UTC().Format(time.RFC3339)
	for _, line := range lines {
		line.V, line.Time = Version, now
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(text.Bytes())
	return errors.Join(err, file.Close())
}
