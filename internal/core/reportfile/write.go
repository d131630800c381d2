package reportfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"
)

// Append adds lines to the file, which it creates if need be, for its owner alone. It writes in one
// call, which the system does not mix with that of another process.
func Append(path string, lines []Line) error {
	if err := verify(path); err != nil {
		return err
	}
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
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text.Bytes())
	return errors.Join(err, file.Close())
}

// verify refuses all but a regular file and the null device. Opening a pipe waits for a reader, and
// cannot be interrupted. Terraform does not pass on what a provider writes to its standard streams.
func verify(path string) error {
	if path == "-" {
		return errors.New("a provider cannot write to Terraform's standard output; name a file")
	}
	info, err := os.Stat(path)
	switch {
	case err != nil: // opening creates the file, or gives the cause
		return nil
	case info.Mode().IsRegular() || path == os.DevNull:
		return nil
	case info.IsDir():
		return fmt.Errorf("%s is a directory; name a file in it", path)
	}
	return fmt.Errorf("%s is a pipe or a device; name a regular file", path)
}
