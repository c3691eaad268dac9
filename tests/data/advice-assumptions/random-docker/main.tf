terraform {
required_providers {
docker = { source = "registry.terraform.io/hashicorp/docker" }
 }
}
provider "docker" {
host="tcp://127.0.0.1:5000"
disable_docker_daemon_check=true
 }
resource "terraform_data" "later" {
  }

resource "docker_container" "r20" {
  image = "delta"
  name = "delta"
  network_mode = "alpha"
  privileged = true
  read_only = false
  storage_opts = { "Team" = "omega", "a.b/c" = "alpha" }
  tmpfs = { "a.b/c" = "omega", "Team" = "alpha" }
  device_read_bps {
    path = "delta"
    rate = sensitive(59)
  }
  device_read_bps {
    path = "alpha"
    rate = 45
  }
  device_write_iops {
    path = "omega"
    rate = 21
  }
  device_write_iops {
    path = "gamma"
    rate = 42
  }
}
resource "docker_service" "r22" {
  name = "alpha"
  labels {
    label = "gamma"
    value = "omega"
  }
  rollback_config {
    parallelism = 3
  }
  task_spec {
    container_spec {
      cap_drop = ["alpha", "gamma"]
      env = { "Team" = "beta", "a.b/c" = "omega" }
      groups = ["omega"]
      hostname = "beta"
      image = "delta"
      sysctl = { "Team" = "beta", "owner" = "beta" }
      hosts {
        host = "omega"
        ip = "beta"
      }
      hosts {
        host = "gamma"
        ip = "omega"
      }
      privileges {
      }
      secrets {
        file_name = "delta"
        file_uid = "alpha"
        secret_id = "delta"
      }
      secrets {
        file_name = "gamma"
        file_uid = "beta"
        secret_id = "gamma"
        secret_name = "gamma"
      }
    }
    resources {
      limits {
        nano_cpus = 8
      }
      reservation {
      }
    }
  }
}
resource "docker_plugin" "r28" {
  alias = "gamma"
  env = ["delta", "omega"]
  name = "delta"
  grant_permissions {
    name = "alpha"
    value = ["alpha", "delta", "delta"]
  }
  force_disable = false
}
