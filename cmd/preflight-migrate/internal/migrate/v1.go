package migrate

import (
	"errors"
	"fmt"
)

// refuseV1 names one place in each module that is not on SDK v2 yet: the first
// such import, or else the requirement.
func refuseV1(files []*source) error {
	const remedy = "Preflight needs SDK v2, so upgrade the provider to " + sdkModule + " first"
	var errs []error
	reported := map[*module]bool{}
	for _, f := range files {
		if f.v1 != "" && !reported[f.module] {
			reported[f.module] = true
			errs = append(errs, fmt.Errorf("%s, which is SDK v1 or older; %s", f.v1, remedy))
		}
	}
	for _, f := range files {
		m := f.module
		if m == nil || reported[m] {
			continue
		}
		reported[m] = true
		if r := m.requirement(sdkV1Module); r != nil && !r.Indirect && m.requirement(sdkModule) == nil {
			errs = append(errs, fmt.Errorf("%s:%d: requires SDK v1; %s", m.name, r.Syntax.Start.Line, remedy))
		}
	}
	return errors.Join(errs...)
}
