package oracle_test

import (
	"encoding/json"
	"slices"
	"strings"
)

// A cause says why an apply fails without checks.
type cause struct {
	reason, detail string
	foreseeable    bool // from the plan's requests and the API's names
}

// causeOf returns the cause of a failed apply, a foreseeable one if there are
// several. It returns false if the API refused nothing.
func causeOf(tr trial, o outcome) (cause, bool) {
	var causes []cause
	for _, d := range o.Errors() {
		var r refusal
		if text, ok := strings.CutPrefix(d.Summary, refusalPrefix); ok && json.Unmarshal([]byte(text), &r) == nil {
			f := failure{r, tr.store, o.store, o.state.ids(), o.actions(), d.Address}
			detail, foreseeable := f.explain()
			causes = append(causes, cause{r.Reason, detail, foreseeable})
		}
	}
	if len(causes) == 0 {
		return cause{}, false
	}
	return slices.MinFunc(causes, cause.compare), true
}

// compare puts foreseeable causes first.
func (c cause) compare(other cause) int {
	switch {
	case c.foreseeable == other.foreseeable:
		return strings.Compare(c.reason+c.detail, other.reason+other.detail)
	case c.foreseeable:
		return -1
	}
	return 1
}

// A failure is a refusal, and the apply around it.
type failure struct {
	refusal
	before, after store
	ids, actions  map[string]string // by address; ids are those after the apply
	address       string            // of the resource whose write was refused
}

func (f failure) explain() (detail string, foreseeable bool) {
	switch f.Reason {
	case "taken":
		return f.explainTaken()
	case "missing":
		return f.explainMissing()
	case "in use":
		return f.explainInUse()
	}
	return "by the time of the write", false
}

func (f failure) explainTaken() (string, bool) {
	holder, existed := f.before[f.OtherID]
	address := addressOf(f.ids, f.OtherID)
	switch {
	case address != "" && address == f.address:
		return "by itself, under create_before_destroy", false
	case f.isNew(f.ParentID) && kindNamed(f.Kind).parent().byID:
		return "in a parent whose id is unknown", false
	case !existed || holder.Values["name"] != f.Key || holder.parentID() != f.ParentID:
		return "by another claim in the same plan", true
	case address == "" && f.after[f.OtherID].Kind != "":
		return "outside Terraform", true
	case address != "" && !f.changes(address):
		return "by a resource that does not change", true
	}
	return "by a resource that changes or goes", true
}

func (f failure) explainMissing() (string, bool) {
	switch {
	case f.before.find(f.Kind, f.ParentID, f.Key) != "":
		return "since the plan deletes or renames it", true
	case f.after.find(f.Kind, f.ParentID, f.Key) != "":
		return "until later in the apply", true
	case f.isNew(f.ParentID):
		return "from a new parent", true
	}
	return "all along", true
}

func (f failure) explainInUse() (string, bool) {
	user := addressOf(f.ids, f.OtherID)
	switch action := f.actions[addressOf(f.ids, f.Key)]; {
	case action == "replace" || addressOf(f.ids, f.Key) == "":
		// Whether its users will be replaced too is not in any request for the object.
		return "while it is replaced", false
	case user == "" && f.after[f.OtherID].Kind != "":
		return "outside Terraform", false
	case user == "" || f.changes(user):
		return "by a resource that changes or goes", false
	}
	return "by a resource that does not change", true
}

func (f failure) changes(address string) bool {
	return slices.Contains([]string{"update", "replace", "delete"}, f.actions[address])
}

func (f failure) isNew(id string) bool { return id != "" && f.before[id].Kind == "" }
