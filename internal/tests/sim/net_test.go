package sim_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// net is a value of the one resource type. The zero value stands for null.
// The fields are in the order in which Terraform encodes them.
type net struct {
	Bridges   string `json:"bridges" msgpack:"bridges"` // if set, a net that this one opens to members in farZone
	ID        netID  `json:"id" msgpack:"id"`
	Name      string `json:"name" msgpack:"name"`           // must be available
	Peer      string `json:"peer" msgpack:"peer"`           // if set, a net that must exist
	Pinned    bool   `json:"pinned" msgpack:"pinned"`       // may be deleted, but not replaced or shrunk
	Port      int    `json:"port" msgpack:"port"`           // unless it is 0, no other net may have it
	Protected bool   `json:"protected" msgpack:"protected"` // may be neither
	Size      int    `json:"size" msgpack:"size"`           // counts against the quota
	Zone      string `json:"zone" msgpack:"zone"`           // forces a replacement
}

func (n net) exists() bool { return n != net{} }

func (n net) withID(id netID) net { n.ID = id; return n }

func (n net) String() string {
	if !n.exists() {
		return "null"
	}
	return fmt.Sprintf("{%s %q size=%d zone=%s%s%s%s%s%s}", cmp.Or(n.ID, "-"), n.Name, n.Size, n.Zone,
		when(n.Peer != "", " peer="+n.Peer), when(n.Bridges != "", " bridges="+n.Bridges),
		when(n.Port != 0, fmt.Sprint(" port=", n.Port)), when(n.Pinned, " pinned"), when(n.Protected, " protected"))
}

func (n net) fields() cloud.Fields {
	return cloud.Fields{
		"name": n.Name, "peer": n.Peer, "size": strconv.Itoa(n.Size), "zone": n.Zone, "port": strconv.Itoa(n.Port),
		"pinned": when(n.Pinned, "yes"), "protected": when(n.Protected, "yes"), "bridges": n.Bridges,
	}
}

func fromFields(id netID, f cloud.Fields) net {
	if f == nil {
		return net{}
	}
	return net{f["bridges"], id, f["name"], f["peer"], f["pinned"] != "", must(strconv.Atoi(f["port"])), f["protected"] != "", f.Size(), f["zone"]}
}

func (n net) encode() *tfprotov5.DynamicValue {
	if !n.exists() {
		return &tfprotov5.DynamicValue{MsgPack: []byte{msgpcode.Nil}}
	}
	packed := must(msgpack.Marshal(n))
	return &tfprotov5.DynamicValue{MsgPack: bytes.ReplaceAll(packed, packedUnknown, unknownValue)}
}

func decode(v *tfprotov5.DynamicValue) (n net) {
	if v != nil {
		must(0, msgpack.Unmarshal(bytes.ReplaceAll(v.MsgPack, unknownValue, packedUnknown), &n))
	}
	return n
}

// netID is null if it is empty.
type netID string

// unknown stands for an id or a name that is not known until apply.
const unknown = "?"

var (
	unknownValue  = msgpack.RawMessage{msgpcode.FixExt1, 0, 0}
	packedUnknown = must(msgpack.Marshal(unknown))
)

func (id netID) EncodeMsgpack(e *msgpack.Encoder) error {
	if id == "" {
		return e.EncodeNil()
	}
	return e.EncodeString(string(id))
}

// identity returns that of the object, or nil for null.
func (id netID) identity() *tfprotov5.ResourceIdentityData {
	packed := must(msgpack.Marshal(map[string]netID{"id": id}))
	return when(id != "", &tfprotov5.ResourceIdentityData{IdentityData: &tfprotov5.DynamicValue{MsgPack: packed}})
}

// when returns v or the zero value.
func when[T any](ok bool, v T) (zero T) {
	if ok {
		return v
	}
	return zero
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
