//go:build unix

package tfconfig_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFilesThatAreNotRegular(t *testing.T) {
	unreadable := unread("odd.tf cannot be read")
	for name, c := range map[string]struct {
		create func(path string) error
		want   verdict
	}{
		"pipe": {func(path string) error { return syscall.Mkfifo(path, 0o600) }, unreadable},
		"loop": {func(path string) error { return os.Symlink("odd.tf", path) }, unreadable},
		"link": {func(path string) error { return os.Symlink("db.txt", path) }, customer},
	} {
		dir := write(t, common+"-- db.txt --"+db(`owner = var.customer`))
		if err := c.create(filepath.Join(dir, "odd.tf")); err != nil {
			t.Fatal(err)
		}
		if got := ownerIn(t, dir); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
