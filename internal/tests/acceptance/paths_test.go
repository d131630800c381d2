package acceptance_test

import "testing"

// places has the Attribute line of each resource in the section "shapes". A
// ValidateValue callback does not know its attribute.
var places = map[string]string{
	"lab_shapes.at_number":     `Attribute: map["80"]`,
	"lab_shapes.after_number":  `Attribute: map["telnet"]`,
	"lab_shapes.key":           `Attribute: keys["23"]`,
	"lab_shapes.offline":       `Attribute: offline["80"]`,
	"lab_shapes.list_of_maps":  `Attribute: list_of_maps[1]["80"]`,
	"lab_shapes.list_of_lists": `Attribute: list_of_lists[1][2]`,
	"lab_shapes.in_block":      `Attribute: rule[1].map["80"]`,
	"lab_shapes.in_set_block":  `].map["80"]`,
	"lab_shapes.inline":        `Attribute: inline[0].port`,
	"lab_shapes.inline_map":    `Attribute: inline[0].map["80"]`,
	"lab_shapes.inline_block":  `Attribute: inline[0].map["80"]`,
	"lab_shapes.list_by_hand":  "",
	"lab_shapes.map_by_hand":   "",
}

func closedPorts(severity string) (want []finding) {
	for address, place := range places {
		want = append(want, finding{severity, address, []string{portClosed, place}})
	}
	return want
}

func TestNoPathCrashesThePlan(t *testing.T) {
	l := newLab(t, "paths").use("shapes")
	l.run("plan", closedPorts("error")...)
	l.with("TF_PREFLIGHT=warn").run("plan", closedPorts("warning")...)
}

// A crash during an apply loses the objects that it has created.
func TestNoPathCrashesTheApply(t *testing.T) {
	l := newLab(t, "paths").use("shapes", "bystander")
	off := l.with("TF_PREFLIGHT=off")
	off.run("plan -out=saved")
	l.run("apply saved", closedPorts("error")...).stored("lab_role.bystander")

	off.run("plan -out=saved")
	got := l.with("TF_PREFLIGHT=warn").run("apply saved", closedPorts("warning")...)
	for address := range places {
		got.stored(address)
	}
}
