package migrate

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write applies the plan. It first writes every new file beside the old one,
// with the same mode, so that a full disk or a read-only folder is found while
// nothing has changed. Then it renames each into place.
func (p *Plan) Write() error {
	temps := make([]string, 0, len(p.Changes))
	for _, c := range p.Changes {
		temp, err := c.stage()
		if err != nil {
			return errors.Join(err, removeAll(temps), errors.New("no file was written"))
		}
		temps = append(temps, temp)
	}
	for i, c := range p.Changes {
		if err := os.Rename(temps[i], c.path); err != nil {
			return errors.Join(fileError(c.Name, err), removeAll(temps[i:]),
				fmt.Errorf("%d of %d files were written; run the command again to finish", i, len(temps)))
		}
	}
	return nil
}

// stage writes the new contents to a temporary file and returns its path.
func (c Change) stage() (string, error) {
	info, err := os.Stat(c.path)
	if err != nil {
		return "", fileError(c.Name, err)
	}
	now, err := os.ReadFile(c.path)
	if err != nil {
		return "", fileError(c.Name, err)
	}
	if !bytes.Equal(now, c.before) {
		return "", fmt.Errorf("%s: changed while the command was running", c.Name)
	}
	// The go command ignores a name that starts with a dot.
	temp, err := os.CreateTemp(filepath.Dir(c.path), ".preflight-migrate-*")
	if err != nil {
		return "", fileError(c.Name+": cannot write in its folder", err)
	}
	_, err = temp.Write(c.after)
	if err := errors.Join(err, temp.Chmod(info.Mode()), temp.Close()); err != nil {
		return "", errors.Join(fileError(c.Name, err), os.Remove(temp.Name()))
	}
	return temp.Name(), nil
}

func removeAll(paths []string) error {
	var errs []error
	for _, path := range paths {
		errs = append(errs, os.Remove(path))
	}
	return errors.Join(errs...)
}
