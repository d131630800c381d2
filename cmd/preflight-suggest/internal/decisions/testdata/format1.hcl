# Every form of format 1. Later versions must still read this file, so never change it.
format = 1

check "acme_server.tags" {
  use = false # the API creates them
}

// Accepted after a look at the API.
check "acme_server.role" { use = true }

check "acme_server.owner" {
  kinds = ["acme_role.name", "acme_user.name"] /* both */
}

check "acme_server.size" {
  severity = "error"
}

check "acme_server.zone" {
  severity = "warn"
}

kind "acme_network.name" {
  string  = "network"
  int     = "networkByNumber"
  parents = ["zone"]
}

kind "acme_tag.name" {
  use = false
}
