package schema

import (
	"reflect"
	"slices"
	"sync"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Go cannot alias a variable, so these are copies of the SDK's. A change to one
// reaches the SDK before a schema is next served or validated.
var (
	// DescriptionKind sets [sdk.DescriptionKind].
	DescriptionKind = sdk.DescriptionKind

	// SchemaDescriptionBuilder sets [sdk.SchemaDescriptionBuilder]. Its argument
	// is a copy that holds only the SDK's fields.
	SchemaDescriptionBuilder = func(s *Schema) string { return s.Description }

	// ResourceDescriptionBuilder sets [sdk.ResourceDescriptionBuilder]. Its
	// argument is a copy that holds only the SDK's fields.
	ResourceDescriptionBuilder = func(r *Resource) string { return r.Description }

	// ReservedDataSourceFields sets [sdk.ReservedDataSourceFields].
	ReservedDataSourceFields = slices.Clone(sdk.ReservedDataSourceFields)

	// ReservedProviderFields sets [sdk.ReservedProviderFields].
	ReservedProviderFields = slices.Clone(sdk.ReservedProviderFields)

	// ReservedResourceFields sets [sdk.ReservedResourceFields].
	ReservedResourceFields = slices.Clone(sdk.ReservedResourceFields)
)

// StopContextKey has the value of [sdk.StopContextKey].
var StopContextKey = sdk.StopContextKey

// forwarded holds each variable as it was when last copied to the SDK. Its lock also makes such a write
// visible to the next caller of forwardGlobals.
var forwarded = struct {
	sync.Mutex
	kind                           StringKind
	schemaBuilder, resourceBuilder uintptr
	dataSource, provider, resource []string
}{
	kind:            DescriptionKind,
	schemaBuilder:   codePointer(SchemaDescriptionBuilder),
	resourceBuilder: codePointer(ResourceDescriptionBuilder),
	dataSource:      slices.Clone(ReservedDataSourceFields),
	provider:        slices.Clone(ReservedProviderFields),
	resource:        slices.Clone(ReservedResourceFields),
}

// forwardGlobals copies to the SDK each variable that has changed since the last call. It leaves the
// others alone, since a provider may set the SDK's variables directly.
func forwardGlobals() {
	forwarded.Lock()
	defer forwarded.Unlock()

	if swapped(&forwarded.kind, DescriptionKind) {
		sdk.DescriptionKind = DescriptionKind
	}
	// Closures of one function share a code pointer, so the SDK is given a
	// function that reads our variable on each call.
	if swapped(&forwarded.schemaBuilder, codePointer(SchemaDescriptionBuilder)) {
		sdk.SchemaDescriptionBuilder = func(s *sdk.Schema) string { return SchemaDescriptionBuilder(liftSchema(s)) }
	}
	if swapped(&forwarded.resourceBuilder, codePointer(ResourceDescriptionBuilder)) {
		sdk.ResourceDescriptionBuilder = func(r *sdk.Resource) string { return ResourceDescriptionBuilder(liftResource(r)) }
	}
	forwardNames(&sdk.ReservedDataSourceFields, &forwarded.dataSource, ReservedDataSourceFields)
	forwardNames(&sdk.ReservedProviderFields, &forwarded.provider, ReservedProviderFields)
	forwardNames(&sdk.ReservedResourceFields, &forwarded.resource, ReservedResourceFields)
}

// swapped stores now in last and reports whether they differed.
func swapped[T comparable](last *T, now T) bool {
	differs := *last != now
	*last = now
	return differs
}

func forwardNames(theirs, last *[]string, ours []string) {
	if !slices.Equal(*last, ours) {
		*theirs, *last = slices.Clone(ours), slices.Clone(ours)
	}
}

func codePointer[T any](f func(T) string) uintptr { return reflect.ValueOf(f).Pointer() }
