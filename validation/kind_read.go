package validation

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
)

// readMistake returns what is wrong with the way in which Resource, DataSource and their companions are
// combined, or nil.
func (k *Kind[K]) readMistake() *check.Check {
	findsByDataSource := k.DataSource != "" && k.Keys == ""
	switch {
	case k.Keys != "" && k.DataSource == "":
		return check.Mistake("a %s has Keys, but no DataSource", k.Name)
	case k.Resource == "" && k.DataSource == "" && (k.Arguments != nil || k.NotFound != nil):
		return check.Mistake("a %s has Arguments or NotFound, but no Resource or DataSource", k.Name)
	case k.Resource != "" && findsByDataSource:
		return check.Mistake("a %s has a Resource, so its DataSource can only list, and needs Keys", k.Name)
	case (k.Resource != "" || findsByDataSource) && (k.Find != nil || k.FindIn != nil):
		return check.Mistake("a %s is found by its Resource or DataSource, so it needs no Find or FindIn", k.Name)
	case k.Keys != "" && (k.List != nil || k.ListIn != nil):
		return check.Mistake("a %s is listed by its DataSource, so it needs no List or ListIn", k.Name)
	}
	return nil
}

// addReads makes n find or list through the provider's own types, if k names any.
func (k Kind[K]) addReads(n *check.Names) {
	switch {
	case k.Resource != "":
		n.FindBy, n.FindID = k.read(check.Read{Type: k.Resource})
	case k.DataSource != "" && k.Keys == "":
		n.FindBy, n.FindID = k.read(check.Read{Type: k.DataSource, DataSource: true})
	}
	if n.FindBy != nil {
		n.BatchSize = 1
		n.Find = func(ctx context.Context, meta any, parents, names []string) ([]string, error) {
			return eval.Read(ctx, meta, n.FindBy, parents, names[0])
		}
	}
	if k.Keys != "" {
		n.ListBy, n.ListID = k.read(check.Read{Type: k.DataSource, DataSource: true, Keys: k.Keys})
		n.List = func(ctx context.Context, meta any, parents []string) ([]string, error) {
			return eval.Read(ctx, meta, n.ListBy, parents, "")
		}
	}
}

// readID is equal for reads that may share their answers.
type readID struct {
	typeName, keys, parents        string
	dataSource                     bool
	arguments, notFound, normalize funcs.ID
}

// read completes r with k's functions.
func (k Kind[K]) read(r check.Read) (*check.Read, readID) {
	listing := r.Keys != ""
	r.NotFound = k.NotFound
	r.Arguments = func(parents []string, name string) map[string]any {
		var key K
		if !listing {
			key, _ = keyOf[K](name)
		}
		if k.Arguments != nil {
			return k.Arguments(parents, key)
		}
		arguments := map[string]any{}
		for i, parent := range k.Parents {
			arguments[parent.Attribute] = parents[i]
		}
		if !listing {
			arguments["id"] = key
		}
		return arguments
	}
	id := readID{
		typeName: r.Type, keys: r.Keys, dataSource: r.DataSource,
		arguments: funcs.IDOf(k.Arguments), notFound: funcs.IDOf(k.NotFound), normalize: funcs.IDOf(k.Normalize),
	}
	if k.Arguments == nil {
		id.parents = fmt.Sprint(k.Parents)
	}
	return &r, id
}
