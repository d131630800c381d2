package api

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// answer adds the account, and this API's own rules, to those of the store.
func (s *Server) answer(store cloud.Store, req cloud.Request) (cloud.Response, error) {
	kind := Kind(req.Kind)
	if kind == Account && req.Op == cloud.Get {
		return cloud.Response{ID: string(s.platform)}, nil
	}
	if _, ok := catalogue[kind]; !ok {
		return cloud.Response{}, failure(http.StatusBadRequest, "%q is not a collection", kind)
	}
	// The store's own refusals come first: a taken name, or nothing to update.
	old := store.Read(store.Find(req.Kind, "", req.Key))
	if req.Op == cloud.Validate {
		old = nil
	}
	if req.Op == cloud.Update && old != nil || (req.Op == cloud.Create || req.Op == cloud.Validate) && old == nil {
		if err := s.admit(store, kind, decode(old), decode(req.Fields)); err != nil {
			return cloud.Response{}, failure(http.StatusUnprocessableEntity, "%v", err)
		}
	}
	resp, err := store.Answer(req)
	if req.Op == cloud.Delete {
		resp.Objects = []cloud.Fields{old}
	}
	return resp, err
}

// admit is the API's own validation: what a user without plan-time checks meets
// halfway through an apply. An update may keep a reference to a retired object.
func (s *Server) admit(store cloud.Store, kind Kind, old, object Object) error {
	if object.Name == "" {
		return errors.New("the name is empty")
	}
	kept := references(kind, old)
	for _, ref := range references(kind, object) {
		if store.Find(string(ref.kind), "", ref.name) == "" && !slices.Contains(kept, ref) {
			return fmt.Errorf("%s/%s does not exist", ref.kind, ref.name)
		}
	}
	if kind != Instances {
		return nil
	}

	refused := map[Platform]string{Classic: "vpc_security_group_ids", VPC: "security_groups"}[s.platform]
	if len(object.list(refused)) > 0 {
		return fmt.Errorf("the %s platform has no %s", s.platform, refused)
	}
	if most := 2; object.text("type") == "small" && len(object.list("subnets")) > most {
		return fmt.Errorf("a small instance has at most %d subnets", most)
	}
	zone, size := object.text("zone"), object.text("type")
	changed := zone != old.text("zone") || size != old.text("type")
	offered := decode(store.Read(store.Find(string(Zones), "", zone))).InstanceTypes
	if changed && zone != "" && !slices.Contains(offered, size) {
		return fmt.Errorf("%s does not offer %s", zone, size)
	}
	return nil
}

type reference struct {
	kind Kind
	name string
}

func references(kind Kind, object Object) []reference {
	var refs []reference
	add := func(kind Kind, value any) {
		if name, _ := value.(string); name != "" {
			refs = append(refs, reference{kind, name})
		}
	}
	switch kind {
	case Instances:
		add(Images, object.Fields["image"])
		add(Zones, object.Fields["zone"])
		add(Keys, object.Fields["key"])
		for _, subnet := range object.list("subnets") {
			add(Subnets, subnet)
		}
		for _, disk := range object.list("disk") {
			fields, _ := disk.(map[string]any)
			add(DiskTypes, fields["type"])
		}
	case Databases, Keys:
		add(Roles, object.Fields["owner"])
	case Schemas:
		add(Databases, object.Fields["database"])
	case Grants:
		add(Roles, object.Fields["role"])
		add(Schemas, object.text("database")+"/"+object.text("schema"))
	}
	return refs
}

func (o Object) text(field string) string {
	text, _ := o.Fields[field].(string)
	return text
}

func (o Object) list(field string) []any {
	list, _ := o.Fields[field].([]any)
	return list
}
