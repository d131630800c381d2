// Package cloud is the fake API behind the example provider and the test suites.
//
// A [Store] holds objects and decides requests. It is a plain value, with no lock
// and no clock. A [Cloud] shares one among goroutines, and adds faults and a log.
// It opens no socket, so it works under testing/synctest. [Handler] and [Client]
// carry the same requests over HTTP, for a provider in another process.
package cloud

import "fmt"

// Op is what a request does.
type Op string

// The operations.
const (
	Get      Op = "get"      // the object with the Key
	Find     Op = "find"     // those of the Keys that exist
	List     Op = "list"     // every object of the kind, by name
	Free     Op = "free"     // what is left of the quota
	Create   Op = "create"   // an object with the Fields
	Validate Op = "validate" // as Create, but stores nothing, and allows a taken name and any size
	Update   Op = "update"   // sets the Fields, and keeps the others; a new name renames the object
	Delete   Op = "delete"
)

// Request is the one message of the API. A key is an object's ID, or its name.
type Request struct {
	Op     Op
	Kind   string
	Parent string   // the key of the parent in which names are looked up, if the kind has one
	Key    string   // for Get, Update and Delete
	Keys   []string // for Find
	Fields Fields   // references are keys
}

func (r Request) String() string { return fmt.Sprint(r.Op, " ", r.Kind, " ", r.Key, " ", r.Fields) }

// Response is the answer to a request that was not refused.
type Response struct {
	ID      string   // of the object that was got or written
	Found   []string // the keys that Get or Find has found, or the names for List
	Objects []Fields // one for each of Found, as [Store.Read] gives it
	Free    int
}

// Reason says why a request is refused.
type Reason string

// The reasons.
const (
	Gone      Reason = "gone"    // the request's own object does not exist
	Missing   Reason = "missing" // an object that it refers to does not
	Taken     Reason = "taken"
	InUse     Reason = "in use"
	OverQuota Reason = "over quota"
	Invalid   Reason = "invalid" // for the rules that a user of this package adds
)

// Refusal is the error for a request that the API has understood and will not carry out.
type Refusal struct {
	Reason   Reason
	Kind     string // of the object that Key names
	ParentID string // where the name is taken or missing
	Key      string
	OtherID  string // what has the name, or uses the object
	Field    string // the reference that is missing, or by which the object is used
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s %q is %s", r.Kind, r.Key, r.Reason) }
