package settings

import (
	"regexp"
	"strings"
	"unicode"
)

// ProviderType stands for the provider block in a list of checks to skip.
const ProviderType = "provider"

// Skips lists checks to leave out, as "type" or "type.name".
type Skips []string

var skipEntry = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// aroundDot matches a dot with the spaces that may have been typed around it.
var aroundDot = regexp.MustCompile(`[ \t]*\.[ \t]*`)

func parseSkips(text string) (skips Skips, malformed []string) {
	separates := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for entry := range strings.FieldsFuncSeq(aroundDot.ReplaceAllString(text, "."), separates) {
		// Users copy "data.type" from addresses.
		switch name := strings.TrimPrefix(normal(entry), "data."); {
		case skipEntry.MatchString(name):
			skips = append(skips, name)
		default:
			malformed = append(malformed, entry)
		}
	}
	return skips, malformed
}

// Covers reports whether an entry names the check, its type or a block around it.
func (s Skips) Covers(typeName, check string) bool {
	for _, entry := range s {
		if Covers(entry, typeName+"."+check) {
			return true
		}
	}
	return false
}

// Covers reports whether entry is the dotted name or one of its prefixes.
func Covers(entry, name string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name), entry)
	return ok && (rest == "" || rest[0] == '.')
}
