package settings

import "strings"

// Class is the sort of block that a type is written as. Types of different classes may share a name.
type Class uint8

// The classes. The only type of the class Provider is ProviderType.
const (
	Resource Class = iota
	DataSource
	Ephemeral
	Action
	Provider
)

// TypeClasses are the classes of which a provider has any number of types.
var TypeClasses = []Class{Resource, DataSource, Ephemeral, Action}

func (c Class) String() string {
	return [...]string{"resource", "data source", "ephemeral resource", "action", "provider"}[c]
}

// prefix starts an entry that is only for one of TypeClasses.
func (c Class) prefix() string {
	return [...]string{"resource.", "data.", "ephemeral.", "action.", ""}[c]
}

// CutPrefix splits an entry into the prefix of a class, which may be empty, and the rest.
func CutPrefix(entry string) (prefix, rest string) {
	for _, class := range TypeClasses {
		if rest, ok := strings.CutPrefix(entry, class.prefix()); ok {
			return class.prefix(), rest
		}
	}
	return "", entry
}

// Applies reports whether an entry with the prefix is for the class.
func Applies(prefix string, class Class) bool { return prefix == "" || prefix == class.prefix() }
