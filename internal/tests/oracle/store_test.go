package oracle_test

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

type (
	values  = cloud.Fields
	store   = cloud.Store
	refusal = cloud.Refusal
	// A write is a request to create, update or delete.
	write = cloud.Request
)

// quota limits the sum of all sizes.
const quota = 100

// storeAt returns a copy of the content of s, under the rules of the kinds. A new
// id depends on epoch and on the name but not on the order of writes, so two
// applies that end the same give the same ids.
func storeAt(epoch int, s store) store {
	s = s.Clone()
	s.Quota, s.References = quota, map[string][]cloud.Reference{}
	for _, k := range kinds {
		for _, r := range k.references {
			s.References[k.name] = append(s.References[k.name], cloud.Reference{
				Field: r.attribute, Kind: r.target, ByID: r.byID, Parent: r.parent, Within: r.within,
			})
		}
	}
	s.NewID = func(kind, parentID, name string) string {
		return fmt.Sprintf("%s-%08x", kind, crc32.ChecksumIEEE(fmt.Append(nil, epoch, "/", parentID, "/", name)))
	}
	return s
}

func describe(s store) string {
	var b strings.Builder
	for _, id := range s.IDs() {
		fmt.Fprintln(&b, id, s.Read(id))
	}
	return b.String()
}
