// Package journal lets the provider processes of one Terraform command share the names that they have
// seen. Each provider alias has a process of its own, and so has the validation that runs before a
// plan.
//
// One command can make many plans, as `terraform test` does. Each plan begins with a validation. So a
// validation that follows a configured process starts a new plan, and the earlier entries are
// forgotten.
//
// The file has one salted hash on each line, and never a value. The journal is best effort. If a line
// cannot be written or read, or is damaged, its key is treated as absent.
package journal

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"sync"
)

// Journal is a set of keys. It is safe for concurrent use, and nil is always empty.
type Journal struct {
	mu     sync.Mutex
	salt   []byte
	hashes map[digest]bool // that this process has added
	file   *file           // nil if this process has all the aliases
	begun  string          // the key that mark last tried to write, which Add may have to write again

	// others has the hashes that other processes have written. Each is true if that was before this process
	// was configured.
	others map[digest]bool
	// unread has this process's hashes until they are read back. No process writes one twice, so any other
	// line is another's.
	unread        map[digest]bool
	ownConfigured bool // this process has been configured
	configured    bool // a process has been configured since the last validation
	validated     bool // some process has begun a validation

	// These are for a journal without a file. block is the hash of the current provider block. earlier
	// has the hashes that were added under previous blocks, oldest first.
	block   digest
	earlier []configuration
}

type configuration struct {
	block  digest
	hashes map[digest]bool
}

// The keys that say what kind of process has begun.
const (
	validationBegun = "validation begun"
	configured      = "configured"
	schemasGiven    = "schemas given"
)

// SchemasGiven records that this process has given Terraform the provider's schemas.
func (j *Journal) SchemasGiven() {
	if j != nil && j.file != nil {
		j.Add(schemasGiven)
	}
}

// AppliesSavedPlan reports whether the command has had a process for the schemas, but none for a
// validation. Each plan begins with one, so the command makes no plan.
func (j *Journal) AppliesSavedPlan() bool {
	if !j.HadWhenConfigured(schemasGiven) {
		return false
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return !j.validated
}

// ValidationBegun records that this process validates a configuration.
func (j *Journal) ValidationBegun() {
	if j != nil && j.file != nil {
		j.mark(validationBegun)
	}
}

// maxConfigurations is far more than the aliases of one command.
const maxConfigurations = 100

// Configured records that this process has been configured with a provider block.
//
// In tests and under a debugger, one process is configured for every alias, plan and apply. If it gets
// the same block again, a new plan or apply has begun. The entries from before that block's previous
// use are then forgotten.
func (j *Journal) Configured(block string) {
	if j == nil {
		return
	}
	if j.file != nil {
		j.mark(configured)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file != nil {
		j.read()
		j.ownConfigured = true
		return
	}
	if len(j.hashes) > 0 {
		j.earlier = append(j.earlier, configuration{j.block, j.hashes})
		j.hashes = map[digest]bool{}
	}
	j.block = j.hash(block)
	from := max(len(j.earlier)-maxConfigurations, 0)
	for i, c := range j.earlier {
		if c.block == j.block {
			from = max(from, i)
		}
	}
	j.earlier = slices.Delete(j.earlier, 0, from)
}

// mark appends a key that says what kind of process this is. It does not create the file, since an
// empty journal has no entries to forget.
func (j *Journal) mark(key string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.file.appendIfThere(fmt.Appendf(nil, "\n%x\n", j.hash(key)))
	j.begun = key
}

// IsShared reports whether the journal is that of the command which started this process.
func (j *Journal) IsShared() bool { return j.file != nil }

// New returns the journal of the Terraform command that started this process, or else
// one in memory. It touches no file until it is used.
func New() *Journal {
	j := &Journal{hashes: map[digest]bool{}, others: map[digest]bool{}, unread: map[digest]bool{}}
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != "" {
		j.file, j.salt = fileOf(os.Getppid())
	}
	return j
}

// digest is the salted hash of a key.
type digest [16]byte

func (j *Journal) hash(key string) digest {
	mac := hmac.New(sha256.New, j.salt)
	mac.Write([]byte(key))
	return digest(mac.Sum(nil))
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
		hash := j.hash(key)
		if j.file != nil && !j.hashes[hash] {
			j.unread[hash] = true
			lines = fmt.Appendf(lines, "\n%x\n", hash) // the first \n ends any damaged line before this one
		}
		j.hashes[hash] = true
	}
	if lines == nil {
		return
	}
	if j.begun == configured { // the file may not have been there for the mark
		lines = fmt.Appendf(lines, "%x\n", j.hash(configured))
		j.begun = ""
	}
	j.file.append(lines)
}

// Has reports whether any process has recorded one of the keys.
func (j *Journal) Has(keys ...string) bool {
	return j.hasAny(keys, func(hash digest) bool {
		_, byOther := j.others[hash]
		return j.hashes[hash] || byOther || slices.ContainsFunc(j.earlier, func(c configuration) bool { return c.hashes[hash] })
	})
}

// HasFromOtherAlias reports whether another alias has recorded one of the keys. With a file, that is any
// other process, so an apply takes its own plan for one. Without a file, it is another provider block.
func (j *Journal) HasFromOtherAlias(keys ...string) bool {
	return j.hasAny(keys, func(hash digest) bool {
		_, byOther := j.others[hash]
		return byOther || slices.ContainsFunc(j.earlier, func(c configuration) bool { return c.block != j.block && c.hashes[hash] })
	})
}

// HadWhenConfigured reports whether another process had recorded one of the keys by the time that this one
// was configured.
func (j *Journal) HadWhenConfigured(keys ...string) bool {
	return j.hasAny(keys, func(hash digest) bool { return j.others[hash] })
}

// hasAny reads the file, and reports whether the hash of one of the keys passes the test.
func (j *Journal) hasAny(keys []string, test func(hash digest) bool) bool {
	if j == nil {
		return false
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file != nil {
		j.read()
	}
	return slices.ContainsFunc(keys, func(key string) bool { return test(j.hash(key)) })
}

// read takes in what has been written to the file, by this process too.
func (j *Journal) read() {
	added := j.file.readNew()
	if len(added) == 0 {
		return
	}
	validationMark, configuredMark := j.hash(validationBegun), j.hash(configured)
	for line := range bytes.FieldsSeq(added) {
		decoded, err := hex.AppendDecode(nil, line)
		if err != nil || len(decoded) != len(digest{}) {
			continue
		}
		hash := digest(decoded)
		j.validated = j.validated || hash == validationMark
		switch {
		case hash == validationMark && j.configured:
			j.others, j.configured = map[digest]bool{}, false
		case hash == configuredMark:
			j.configured = true
		case j.unread[hash]:
			delete(j.unread, hash)
		default:
			j.others[hash] = j.others[hash] || !j.ownConfigured
		}
	}
}
