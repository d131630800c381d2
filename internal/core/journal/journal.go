// Package journal lets the provider processes of one Terraform command tell each other
// of names. Each alias has a process of its own, and so has the validation that runs
// before a plan.
//
// The file has one salted hash on each line, and never a value. It is best effort: what
// cannot be written or read is not known, and a damaged line matches nothing.
package journal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// Journal is a set of keys. It is safe for concurrent use, and nil is always empty.
type Journal struct {
	mu     sync.Mutex
	salt   []byte
	hashes map[string]bool
	file   *file // nil if this process has all the aliases
}

// New returns the journal of the Terraform command that started this process, or else
// one in memory. It touches no file until it is used.
func New() *Journal {
	j := &Journal{hashes: map[string]bool{}}
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		j.file, j.salt = fileOf(os.Getppid())
	}
	return j
}

func (j *Journal) hash(key string) string {
	mac := hmac.New(sha256.New, j.salt)
	mac.Write([]byte(key))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// Add records keys.
func (j *Journal) Add(keys ...string) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	var lines []byte
	for _, key := range keys {
		if hash := j.hash(key); !j.hashes[hash] {
			j.hashes[hash] = true
			lines = fmt.Appendf(lines, "\n%s\n", hash) // whatever came before, this starts a line
		}
	}
	if j.file != nil && lines != nil {
		j.file.append(lines)
	}
}

// Has reports whether any process has recorded one of the keys.
func (j *Journal) Has(keys ...string) bool {
	if j == nil {
		return false
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file != nil {
		for hash := range strings.FieldsSeq(j.file.readNew()) {
			j.hashes[hash] = true
		}
	}
	return slices.ContainsFunc(keys, func(key string) bool { return j.hashes[j.hash(key)] })
}
