package provider

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// Parse returns one provider in the output of `terraform providers schema -json`. name is its
// address or the end of that, and may be empty if there is only one.
func Parse(text []byte, name string) (*Provider, error) {
	const want = "want the output of `terraform providers schema -json`"
	var schemas tfjson.ProviderSchemas
	err := json.Unmarshal(text, &schemas)
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("line %d: %w; %s", line, err, want)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, want)
	}

	all := slices.Sorted(maps.Keys(schemas.Schemas))
	matching := slices.DeleteFunc(slices.Clone(all), func(address string) bool {
		return name != "" && address != name && !strings.HasSuffix(address, "/"+name)
	})
	switch {
	case len(all) == 0:
		return nil, errors.New("it has no provider; run terraform in a folder whose configuration requires yours")
	case len(matching) == 0:
		return nil, fmt.Errorf("it has no provider %q, only %q", name, all)
	case len(matching) > 1:
		return nil, fmt.Errorf("it has the providers %q; choose one with -provider", matching)
	}
	address := matching[0]
	if s := schemas.Schemas[address]; s == nil || len(s.ResourceSchemas) == 0 {
		return nil, fmt.Errorf("the provider %q has no resources", address)
	}
	return newProvider(schemas.Schemas[address]), nil
}
