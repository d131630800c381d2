package validation

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
)

// Kind describes a kind of object that the API knows by name, or by integer id. Declare it
// once, and put its [Kind.Exists] and [Kind.Available] on any number of attributes.
//
// An error from its functions means that the API gave no answer. To say that a key is missing, leave it
// out of the result. Checks that use the same function values share their calls and answers.
type Kind[K string | int] struct {
	// Name, such as "role", appears in messages. It must equal the [schema.Schema.Provides] of the
	// resources that create such objects.
	Name string

	// Find returns those of the keys that exist. It may return other keys too, which Preflight then
	// suggests for typos. One call may get keys from many elements, attributes and resources.
	Find func(ctx context.Context, meta any, keys []K) (found []K, err error)

	// List returns every key. Without Find, it is called once, and answers for all values.
	//
	// If Find is set too, List speeds up a large plan. It then runs in the background, and a value
	// passes as soon as either function has found it. Only Find can reject a value. List is also called
	// when a key is missing, to suggest another.
	List func(ctx context.Context, meta any) ([]K, error)

	// Resource names a resource type whose Read takes the place of Find or FindIn. Preflight gives it a
	// made-up state for each key, as if to refresh that, but nothing reaches Terraform or the state. The
	// key is missing if the read returns no object, or an error that NotFound accepts. Any other error,
	// a panic or a late answer means that the API gave no answer, and the read is not repeated.
	//
	// The type may be on SDKv2 or the Framework, in any server of a wrapped mux. A read needs a provider
	// that is served and configured, so such a kind cannot check the provider block.
	Resource string

	// DataSource names a data source that takes the place of Find or FindIn, as Resource does. With Keys,
	// it takes the place of List or ListIn instead, and may stand beside Resource or Find.
	DataSource string

	// Keys is the path of the keys in the data source's result, such as "sizes.slug". It has the names
	// of attributes, and passes through every element of a list, set or map.
	Keys string

	// Arguments returns the state that Resource reads, or the configuration of DataSource, by attribute.
	// It gets the parents as FindIn does, and the zero key for a listing. By default the key is the
	// "id", except in a listing, and each parent goes to the attribute that its Parent names.
	//
	// Values are strings, numbers, bools, and slices and maps of them; a block is a map. Strings and
	// numbers are converted to each other. An empty string is sent as null, so that an unset region is the
	// provider's own.
	//
	// What is left out is null, and the provider's private data is empty. A resource gets the defaults of its
	// top-level attributes if Preflight serves the type, or has it from preflight.WrapSDK or
	// framework.Config. In the Framework, that covers strings, integers and bools.
	//
	// A resource's identity gets the arguments whose names it has. If it has one required string and no
	// argument names that, it gets the id. SDKv2 reads no state without an id. So if none is given and the
	// object seems gone, it is read again with the key as its id.
	//
	// If Arguments returns nil, the key is not looked up, and passes: use that for a keyword, or a parent
	// that is not known. It must be quick, and make no request.
	Arguments func(parents []string, key K) map[string]any

	// NotFound reports whether an error of the read means that the key is missing. For a listing, it
	// means that there are no keys. The error has only text: "summary: detail" for each error diagnostic,
	// one after another on new lines.
	NotFound func(error) bool

	// Normalize, if set, returns the form in which the API compares keys, such as lower case. Preflight
	// applies it to configured keys, to the API's answers and to the names of planned objects. Find
	// gets normalized keys. Normalize must be quick, and must return a normalized key unchanged.
	Normalize func(K) K

	// Parents, outermost first, are the objects within which keys are unique; see
	// [schema.Schema.ProvidesIn]. FindIn and ListIn then take the place of Find and List. They
	// get the parents' names, with "" for one that is unset and not in the state. A parent
	// that does not exist holds no keys.
	//
	// The checks run again when a parent changes. They wait until apply if a parent is unknown or has
	// not been created yet. They read the sibling attributes, so put them in the schema; do not call
	// them directly.
	Parents []Parent
	FindIn  func(ctx context.Context, meta any, parents []string, keys []K) (found []K, err error)
	ListIn  func(ctx context.Context, meta any, parents []string) ([]K, error)

	// BatchSize is the most keys in one call of Find, 100 by default. Use 1 for an API without
	// a batch call; the calls then run concurrently.
	BatchSize int

	// ListTimeout is the time allowed for one listing, by default twice that of other requests.
	ListTimeout time.Duration

	// WarnIfMissing makes a key that does not exist a warning, for an API that accepts one.
	WarnIfMissing bool
}

// Parent is an object within which names are unique, such as the database of a schema.
type Parent struct {
	// Kind is the parent's kind, as in its own Provides.
	Kind string
	// Attribute is the sibling of the checked attribute that names the parent. If the block has no
	// such attribute, it is that of the nearest enclosing block, or of the resource.
	Attribute string
}

// Exists rejects a key that the API does not have. It accepts the key of an object that this plan or
// apply creates.
//
// A missing key gets only a warning if a planned object might be the one that is meant. That is so if
// the object's name is unknown, if the name is spelt almost the same, or if another provider alias
// creates it.
//
// In an optional attribute, "" and 0 name nothing and are not checked.
func (k *Kind[K]) Exists() Check[K] { return k.check(check.OpExists) }

// Available rejects a key that the API already has, or that another resource in the plan uses. It
// accepts the resource's own key, so that the resource can be replaced, tainted or imported.
func (k *Kind[K]) Available() Check[K] { return k.check(check.OpAvailable) }

func (k *Kind[K]) check(op check.Op) Check[K] {
	plain, scoped := k.Find != nil || k.List != nil, k.FindIn != nil || k.ListIn != nil
	reads, readMistake := k.Resource != "" || k.DataSource != "", k.readMistake()
	switch {
	case k.Name == "":
		return seal[K](check.Mistake("a check of names needs a kind"))
	case readMistake != nil:
		return seal[K](readMistake)
	case scoped && len(k.Parents) == 0:
		return seal[K](check.Mistake("the check of a %s within parents has no parent", k.Name))
	case plain && len(k.Parents) > 0:
		return seal[K](check.Mistake("a %s has Parents, so it needs FindIn or ListIn, not Find or List", k.Name))
	case !plain && !scoped && !reads:
		return seal[K](check.Mistake("a %s needs Find or List", k.Name))
	}
	tree := &check.Check{Op: op, Name: k.Name, Names: k.names()}
	for _, parent := range k.Parents {
		tree.Parents = append(tree.Parents, check.Parent(parent))
	}
	return seal[K](tree)
}

// names returns a copy of k in the engine's form, in which every key is text.
func (k Kind[K]) names() *check.Names {
	_, integer := any(*new(K)).(int)
	n := &check.Names{BatchSize: k.BatchSize, ListTimeout: k.ListTimeout, Integer: integer, WarnIfMissing: k.WarnIfMissing}
	id := func(plain, scoped any) any {
		return [3]funcs.ID{funcs.IDOf(plain), funcs.IDOf(scoped), funcs.IDOf(k.Normalize)}
	}
	n.FindID, n.ListID = id(k.Find, k.FindIn), id(k.List, k.ListIn)
	if k.Normalize != nil {
		n.Normalize = func(text string) string {
			if key, ok := keyOf[K](text); ok {
				return fmt.Sprint(k.Normalize(key))
			}
			return text
		}
	}
	if k.Find != nil || k.FindIn != nil {
		n.Find = func(ctx context.Context, meta any, parents, names []string) ([]string, error) {
			keys := make([]K, len(names))
			for i, name := range names {
				keys[i], _ = keyOf[K](name)
			}
			if k.Find != nil {
				return texts(k.Find(ctx, meta, keys))
			}
			return texts(k.FindIn(ctx, meta, parents, keys))
		}
	}
	if k.List != nil || k.ListIn != nil {
		n.List = func(ctx context.Context, meta any, parents []string) ([]string, error) {
			if k.List != nil {
				return texts(k.List(ctx, meta))
			}
			return texts(k.ListIn(ctx, meta, parents))
		}
	}
	k.addReads(n)
	return n
}

func keyOf[K string | int](text string) (key K, ok bool) {
	if key, ok = any(text).(K); ok {
		return key, true
	}
	n, err := strconv.Atoi(text)
	key, _ = any(n).(K)
	return key, err == nil
}

func texts[K string | int](keys []K, err error) ([]string, error) {
	if all, ok := any(keys).([]string); ok {
		return all, err
	}
	all := make([]string, len(keys))
	for i, key := range keys {
		all[i] = fmt.Sprint(key)
	}
	return all, err
}
