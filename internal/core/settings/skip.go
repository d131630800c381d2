package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ProviderType stands for the provider block in a list of checks to skip.
const ProviderType = "provider"

// Skips lists checks as "type" or "type.name", and values as "type.name=value". Names are in lower
// case, and the type may be "*". An entry that starts with the prefix of a Class, such as "data.", is
// only for types of that class.
type Skips []string

// wildcard stands in a parsed value for a * that was not in quotes.
const wildcard = "\x00"

var (
	// Commas and spaces separate entries, except for spaces next to a dot or an equals sign,
	// and for either in a quoted value.
	skipEntry = regexp.MustCompile(`((?:[^,\s=.]|[ \t]*\.[ \t]*)*)([ \t]*=[ \t]*("(?:\\.|[^"\\])*"|'[^']*'[^,\s]*|[^,\s]*))?`)
	skipName  = regexp.MustCompile(`^(\*|[a-z0-9_-]+)(\.[a-z0-9_-]+)*$`)
)

func parseSkips(text string) (skips Skips, malformed []string) {
	for _, m := range skipEntry.FindAllStringSubmatch(text, -1) {
		name, hasValue, value := normal(m[1]), m[2] != "", strings.ReplaceAll(m[3], "*", wildcard)
		_, bare := CutPrefix(name)
		var err error
		if strings.HasPrefix(value, `"`) {
			value, err = strconv.Unquote(m[3])
		}
		switch {
		case m[0] == "":
		case !skipName.MatchString(bare) || err != nil || hasValue && (m[3] == "" || bare != "*" && !strings.Contains(bare, ".")):
			malformed = append(malformed, strings.TrimSpace(m[0]))
		case inSingleQuotes(m[3]): // the quotes may also be part of the value
			skips = append(skips, name+"="+m[3], name+"="+strings.Trim(m[3], "'"))
		case hasValue:
			skips = append(skips, name+"="+value)
		default:
			skips = append(skips, name)
		}
	}
	return skips, malformed
}

func inSingleQuotes(value string) bool {
	return strings.HasPrefix(value, "'") && strings.HasSuffix(value, "'") && strings.Count(value, "'") == 2
}

// OneEntry quotes the value in an element of a list if it has a comma or a space, which separate
// nothing there.
func OneEntry(element string) string {
	name, value, _ := strings.Cut(element, "=")
	if value = strings.TrimSpace(value); strings.HasPrefix(value, `"`) || inSingleQuotes(value) || !strings.ContainsAny(value, ", \t\r\n") {
		return element
	}
	return name + "=" + strconv.Quote(value)
}

// For returns the entries for a class, without their prefixes. The other methods
// are for such a list.
func (s Skips) For(class Class) (own Skips) {
	for _, entry := range s {
		if prefix, rest := CutPrefix(entry); Applies(prefix, class) {
			own = append(own, rest)
		}
	}
	return own
}

// Patterns returns the entries whose value has a wildcard.
func (s Skips) Patterns() Skips {
	return slices.DeleteFunc(slices.Clone(s), func(entry string) bool { return !strings.Contains(entry, wildcard) })
}

// Covers reports whether an entry names the check, its type or a block around it.
func (s Skips) Covers(typeName, check string) bool {
	return slices.ContainsFunc(s, func(entry string) bool { return Covers(entry, typeName+"."+check) })
}

// Excuses reports whether an entry has the value for the check or a block around it.
func (s Skips) Excuses(typeName, check, value string) bool {
	return slices.ContainsFunc(s, func(entry string) bool {
		name, pattern, ok := strings.Cut(entry, "=")
		return ok && Covers(name, typeName+"."+check) && matches(pattern, value)
	})
}

// matches lets each wildcard stand for any text. path.Match would stop at a slash, which ids have.
func matches(pattern, value string) bool {
	parts := strings.Split(pattern, wildcard)
	rest, ok := strings.CutPrefix(value, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

// Covers reports whether entry is the dotted name or one of its prefixes.
func Covers(entry, name string) bool {
	name = strings.ToLower(name)
	if strings.HasPrefix(entry, "*") {
		_, check, _ := strings.Cut(name, ".")
		name = "*." + check
	}
	rest, ok := strings.CutPrefix(name, entry)
	return ok && (rest == "" || rest[0] == '.')
}
