package api

import (
	"errors"
	"fmt"
	"slices"
)

// admit is the API's own validation: what a user without plan-time checks meets
// halfway through an apply. An update may keep a reference to a retired object.
// The caller holds s.mu.
func (s *Server) admit(kind Kind, old, object Object) error {
	if object.Name == "" {
		return errors.New("the name is empty")
	}
	kept := references(kind, old)
	for _, ref := range references(kind, object) {
		if _, ok := s.objects[ref.kind][ref.name]; !ok && !slices.Contains(kept, ref) {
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
	if changed && zone != "" && !slices.Contains(s.objects[Zones][zone].InstanceTypes, size) {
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
