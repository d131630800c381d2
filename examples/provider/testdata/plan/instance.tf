resource "terraform_data" "later" {}

resource "example_instance" "wrong" {
  name  = "wrong"
  image = "debian-31" # error: image "debian-31" does not exist
  zone  = "north-b"
  type  = "gpu" # error: zone "north-b" does not offer "gpu", only small, large
  subnets = [
    "subnet-web",
    terraform_data.later.id,
    "subnet-ap", # error: "subnet-ap" ... subnets[2]
  ]
  security_groups = ["web"] # error: on the vpc platform; use vpc_security_group_ids

  disk {
    size = 10
    type = "ssd"
  }
  disk {
    size = 10
    type = "sdd" # error: "sdd" ... disk[1].type
  }
}

resource "example_instance" "wrong_zone" {
  name  = "wrong_zone"
  image = "debian-13"
  zone  = "north-c" # error: zone "north-c"
}

resource "example_instance" "sound" {
  name                   = "sound"
  image                  = "debian-11" # warning: image "debian-11" is deprecated; use "debian-13"
  zone                   = "north-a"
  type                   = "gpu"
  subnets                = ["subnet-web", "subnet-app"]
  vpc_security_group_ids = [terraform_data.later.id]
}
