package settings

import (
	"fmt"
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

	// People take a list for a switch, and paste an address from Terraform's output.
	saysNone  = regexp.MustCompile(`^(0|false|no|off|none)$`)
	isSwitch  = regexp.MustCompile(`^([0-9]+|true|false|yes|no|on|off|all|none)$`)
	isAddress = regexp.MustCompile(`^module\.|^[a-z0-9_.-]+\[`)
)

// parseSkips returns the entries of a list, and an error for each one that makes no sense. source
// names the list.
func parseSkips(source, text string) (skips Skips, errs []error) {
	if saysNone.MatchString(normal(text)) {
		return nil, nil
	}
	afterValue := false
	for _, m := range skipEntry.FindAllStringSubmatch(text, -1) {
		if m[0] == "" {
			continue
		}
		hasValue := m[2] != ""
		entries, cause := parseEntry(normal(m[1]), hasValue, m[3])
		if cause != "" && afterValue && !hasValue {
			cause += ". " + OneValueEach
		}
		if cause != "" {
			errs = append(errs, fmt.Errorf("an entry of %s is %q; %s", source, strings.TrimSpace(m[0]), cause))
		}
		skips, afterValue = append(skips, entries...), hasValue
	}
	return skips, errs
}

// OneValueEach is the advice for an entry that may be meant as a second value of the one before it.
const OneValueEach = `An entry has one value. Write type.attribute=a,type.attribute=b for two, and type.attribute="a,b" for one that has a comma or a space`

// parseEntry returns what one entry stands for, or why it makes no sense. The advice names only the
// narrow forms, since a wide one would also turn off the rules that guard deletes.
func parseEntry(name string, hasValue bool, value string) (entries Skips, cause string) {
	const forms = "it must be type, type.attribute or type.rule, or type.attribute=value, with commas or spaces between entries, and double quotes around a value that has those"
	_, bare := CutPrefix(name)
	switch {
	case isSwitch.MatchString(name):
		return nil, "this setting is a list, not a switch. Name each check, as type.attribute"
	case isAddress.MatchString(name):
		return nil, "that is a resource's address, which a provider cannot see. Name the check, as type.attribute or type.attribute=value, with no module, resource name or index"
	case !skipName.MatchString(bare):
		return nil, forms
	case !hasValue:
		return Skips{name}, ""
	case value == "" || bare != "*" && !strings.Contains(bare, "."):
		return nil, forms
	case inSingleQuotes(value): // the quotes may also be part of the value
		return Skips{name + "=" + value, name + "=" + strings.Trim(value, "'")}, ""
	case !strings.HasPrefix(value, `"`):
		return Skips{name + "=" + strings.ReplaceAll(value, "*", wildcard)}, ""
	}
	literal, err := strconv.Unquote(value)
	if err != nil {
		return nil, forms
	}
	return Skips{name + "=" + literal}, ""
}

func inSingleQuotes(value string) bool {
	return strings.HasPrefix(value, "'") && strings.HasSuffix(value, "'") && strings.Count(value, "'") == 2
}

// OneEntry quotes the value in an element of a list if it has a comma or a space, which separate
// nothing there.
func OneEntry(element string) string {
	name, value, _ := strings.Cut(element, "=")
	value = strings.TrimSpace(value)
	if strings.HasPrefix(value, `"`) || inSingleQuotes(value) || !strings.ContainsAny(value, ", \t\r\n") {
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
