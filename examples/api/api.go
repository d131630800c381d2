// Package api is the small cloud that the example provider manages: an HTTP
// [Server] on loopback, and its [Client].
//
//	GET    /account               the account's platform
//	GET    /{kind}                list every object
//	GET    /{kind}?name=a&name=b  find those of several names that exist
//	GET    /{kind}/{name}         get one
//	POST   /{kind}                create
//	POST   /{kind}?dry_run        validate as create would, but for a taken name
//	PUT    /{kind}/{name}         update
//	DELETE /{kind}/{name}         delete
//
// Like a real cloud, it refuses an object that refers to one that is missing.
// Unlike one, it counts requests and can be told to be slow or to fail.
package api

// Kind is a collection of objects.
type Kind string

// The collections. A schema's name is "database/schema".
const (
	Regions   Kind = "regions"
	Zones     Kind = "zones"
	Images    Kind = "images"
	Subnets   Kind = "subnets"
	DiskTypes Kind = "disk-types"
	Instances Kind = "instances"
	Keys      Kind = "keys"
	Roles     Kind = "roles"
	Databases Kind = "databases"
	Schemas   Kind = "schemas"
	Grants    Kind = "grants"

	// Account is not a collection; it names /account in an [Endpoint].
	Account Kind = "account"
)

// Object is a member of a collection.
type Object struct {
	Name string `json:"name"`
	// Fields holds what the object's creator gave.
	Fields map[string]any `json:"fields,omitempty"`

	// Successor is set on a deprecated image, and names the one to use instead.
	Successor string `json:"successor,omitempty"`
	// InstanceTypes lists what a zone offers.
	InstanceTypes []string `json:"instance_types,omitempty"`
}

// Platform decides how an account's instances name their security groups.
type Platform string

// The platforms.
const (
	Classic Platform = "classic" // by name, in security_groups
	VPC     Platform = "vpc"     // by ID, in vpc_security_group_ids
)

// catalogue is what a new server holds.
var catalogue = map[Kind][]Object{
	Regions: {{Name: "north"}, {Name: "south"}},
	Zones: {
		{Name: "north-a", InstanceTypes: []string{"small", "large", "gpu"}},
		{Name: "north-b", InstanceTypes: []string{"small", "large"}},
	},
	Images: {
		{Name: "debian-11", Successor: "debian-13"},
		{Name: "debian-13"},
		{Name: "ubuntu-24.04"},
	},
	Subnets:   {{Name: "subnet-app"}, {Name: "subnet-data"}, {Name: "subnet-web"}},
	DiskTypes: {{Name: "hdd"}, {Name: "ssd"}},
	Roles:     {{Name: "admin"}},
	Databases: {{Name: "main", Fields: map[string]any{"name": "main", "owner": "admin"}}},
	Schemas:   {{Name: "main/public", Fields: map[string]any{"database": "main", "name": "public"}}},
	Instances: nil,
	Grants:    nil,
	Keys:      nil,
}
