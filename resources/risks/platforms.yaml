# Settings of containers, Kubernetes, Helm charts and GitHub. See docs/risk-rules.md.
version: 1
lists:
  clusters: kubernetes_* helm_release aws{,cc}_{ecs_task_definition,batch_job_definition}

rules:
  - id: network-isolation
    compare: levels
    kind: exposure
    says: makes it reachable from the internet
    attributes: >-
      virtual_network_type isolation_mode internet_gateway_block_mode internal_load_balancing_mode ip_filter.mode
      /visibility
    except_types: github_* aws{,cc}_sso*
    levels:
      - Internal AllowOnlyApprovedOutbound block-* Web*Publishing Enabled PRIVATE
      - External None AllowInternetOutbound Disabled off GLOBAL
  - {id: public-repository, compare: levels, kind: exposure, severity: high, says: shows it to more people,
     types: github_repository aws_codebuild_project, attributes: visibility project_visibility,
     levels: [private, internal, public public_read]}
  - id: external-service
    compare: levels
    kind: exposure
    says: gives the service an address outside the cluster
    types: kubernetes_service{,_v1} helm_release
    attributes: /spec.type service.type service_type
    unset: ClusterIP
    levels: [ClusterIP, NodePort, LoadBalancer]
    unless:
      /metadata.annotations.networking.gke.io/load_balancer_type: Internal
      /metadata.annotations.cloud.google.com/load_balancer_type: Internal
      /metadata.annotations.service.beta.kubernetes.io/azure_load_balancer_internal: "true"
      /metadata.annotations.service.beta.kubernetes.io/aws_load_balancer_internal: "true 0.0.0.0/0"
      /metadata.annotations.service.beta.kubernetes.io/aws_load_balancer_scheme: internal
      annotations.networking.gke.io/load_balancer_type: Internal
      annotations.service.beta.kubernetes.io/azure_load_balancer_internal: "true"
      annotations.service.beta.kubernetes.io/aws_load_balancer_internal: "true 0.0.0.0/0"
      annotations.service.beta.kubernetes.io/aws_load_balancer_scheme: internal
  - id: external-balancer
    compare: levels
    kind: exposure
    severity: high
    says: makes the load balancer public
    types: kubernetes_* helm_release
    attributes: "*/{load_balancer_type,azure_load_balancer_internal,aws_load_balancer_internal,aws_load_balancer_scheme,scheme}"
    unset: external
    levels: [internal true, external false internet-facing]
    unless: {/spec.type: ClusterIP}
  - id: every-peer
    compare: gains
    kind: exposure
    says: lets in every namespace
    types: kubernetes_network_policy{,_v1}
    attributes: ingress.from.namespace_selector
    unless: {namespace_selector.match_labels: block, namespace_selector.match_expressions: block, pod_selector: block}
  - id: all-peers
    compare: gains
    kind: exposure
    says: lets every pod and address in
    types: kubernetes_network_policy{,_v1}
    attributes: /spec.ingress
    unless: {ingress.from: block, ingress.ports: block}
  - id: public-ingress-class
    compare: levels
    kind: exposure
    says: moves it off the internal ingress
    types: kubernetes_* helm_release
    attributes: "*.class *class_name"
    except_attributes: "{storage,priority,runtime}_class_name"
    levels: ["*internal* *private*", "*"]
  - {id: chart-ingress, compare: hazard, kind: exposure, says: publishes it through an ingress, types: helm_release,
     attributes: ingress.enabled}
  - id: annotation-removed
    compare: emptied
    kind: exposure
    says: no longer asks who calls
    types: kubernetes_* helm_release
    attributes: "*auth_{url,type}"
  - {id: persistence-off, compare: guard, kind: data_loss, severity: high, says: stops keeping its data on a volume,
     types: helm_release, attributes: persistence.enabled persistent_volume.enabled, unset: "true"}
  - id: admission-fails-open
    compare: levels
    kind: protection
    says: admits requests that it could not check
    types: kubernetes_* helm_release
    attributes: failure_policy
    unset: "Fail"
    levels: [Fail, Ignore]
  - {id: fewer-checks, compare: loses, kind: protection, says: asks for fewer checks, types: github_*,
     attributes: "required_status_checks.{contexts,checks,required_check}"}
  - id: branch-rule-off
    compare: guard
    kind: protection
    says: weakens the branch's protection
    types: github_*
    attributes: >-
      enforce_admins require_{signed_commits,code_owner_review,code_owner_reviews,last_push_approval}
      required_signatures dismiss_stale_reviews{,_on_push} rules.{deletion,non_fast_forward} protected_branches
      require_conversation_resolution required_review_thread_resolution restrict_dismissals lock_branch
      required_status_checks.strict strict_required_status_checks_policy
  - {id: branch-rewritable, compare: hazard, kind: protection, says: weakens the branch's protection, types: github_*,
     attributes: "allows_{force_pushes,deletions} can_admins_bypass"}
  - {id: fewer-approvals, compare: number, kind: protection, says: asks for fewer approvals, types: github_*,
     attributes: required_approving_review_count}
  - id: privileged
    compare: hazard
    kind: protection
    severity: high
    new: true
    says: lets a container reach its host
    types: $clusters
    attributes: privileged host_{network,pid,ipc} host_process
  - {id: escalation, compare: hazard, kind: protection, says: lets a container gain privileges, types: $clusters,
     attributes: allow_privilege_escalation, unset: "true"}
  - {id: container-hardening, compare: guard, kind: protection, says: loosens the container, types: $clusters,
     attributes: "run_as_non_root read{_,}only_root_filesystem"}
  - id: capabilities-kept
    compare: loses
    kind: protection
    says: loosens the container
    types: $clusters
    attributes: capabilities.drop
    values: ALL
  - id: unconfined
    compare: gains
    kind: protection
    new: true
    says: loosens the container
    types: $clusters
    attributes: seccomp_profile.type
    values: Unconfined
  - id: chart-administrator
    compare: hazard
    kind: access
    says: makes it an administrator
    types: helm_release
    topics: admin administrator cluster_wide
    except_topics: password secret service ingress
    negations: $negations
  - id: pod-security-off
    compare: levels
    kind: protection
    says: stops enforcing it
    attributes: pod_security.kubernetes.io/enforce
    unset: privileged
    levels: [restricted, baseline, privileged]
  - id: any-caller
    compare: emptied
    kind: exposure access
    says: no longer limits who may call
    types: kubernetes_authorization_policy
    attributes: /spec.rules.from
    when: {/spec.rules: block}
    unless: {/spec.action: DENY}
  - id: chart-safeguard-off
    compare: guard
    kind: protection
    says: turns a safeguard off
    types: helm_release
    attributes: >-
      {pod_disruption_budget,pdb,network_policy,pod_security_context,container_security_context,security_context}.{enabled,create}
      /verify
  - {id: container-root, compare: gains, kind: protection, new: true, says: runs a container as root, types: $clusters,
     attributes: run_as_user, values: "0"}
  - {id: host-reach, compare: gains, kind: protection, severity: high, new: true, says: lets a container reach its host,
     types: $clusters, attributes: capabilities.add host_path.path,
     values: "ALL {,CAP_}{SYS_ADMIN,SYS_PTRACE,SYS_MODULE,NET_ADMIN} / /etc /proc /root /var/run /var/lib/kubelet *.sock"}
  - {id: recreating-rollout, compare: levels, kind: outage, says: lets a rollout stop every copy at once,
     types: kubernetes_deployment* helm_release, attributes: strategy.type, levels: [RollingUpdate, Recreate]}
  - {id: archived, compare: hazard, kind: outage, says: makes the repository read-only, types: github_repository, attributes: /archived}
  - {id: selector-changed, compare: changes, kind: outage, says: sends its traffic to other pods,
     types: "kubernetes_service{,_v1}", attributes: /spec.selector}
  - id: port-changed
    compare: changes
    kind: outage
    says: stops answering on its port
    types: kubernetes_service{,_v1}
    attributes: /spec.port.port
  - id: host-dropped
    compare: loses
    kind: outage
    says: stops serving a host
    types: kubernetes_ingress{,_v1} google_compute_{,region_}url_map
    attributes: /spec.rule{,s} /host_rule
    by: host hosts
  - id: no-eviction-limit
    compare: levels
    kind: outage
    says: lets every copy stop at once
    types: kubernetes_* helm_release
    attributes: max_unavailable
    levels: ["? ?% 1?% 2?% 3?% 4?% 50%", "100%"]
  # The NGINX annotation has two spellings, and one may take the other's place.
  - id: source-limit-removed
    compare: emptied
    kind: exposure
    says: lifts the limit on who may connect
    types: kubernetes_* helm_release
    attributes: "*/{whitelist_source_range,inbound_cidrs,load_balancer_source_ranges}"
    unless:
      nginx.ingress.kubernetes.io/allowlist_source_range: "?*"
      alb.ingress.kubernetes.io/security_groups: "?*"
      /spec.load_balancer_source_ranges: "?*"
      /values.ingress.enabled: "false"
  - id: source-allowlist-removed
    compare: emptied
    kind: exposure
    says: lifts the limit on who may connect
    types: kubernetes_* helm_release
    attributes: "*/allowlist_source_range"
    unless: {nginx.ingress.kubernetes.io/whitelist_source_range: "?*", /values.ingress.enabled: "false"}
  - id: deploys-anything
    compare: gains
    kind: access
    says: lets it deploy far more
    types: kubernetes_* helm_release
    attributes: source_{repos,namespaces} destinations.{namespace,server} cluster_resource_whitelist.{group,kind}
    values: \*
  - id: annotated-safeguard-removed
    compare: emptied
    kind: protection
    says: removes a safeguard
    types: kubernetes_* helm_release
    attributes: "*/{wafv2_acl_arn,waf_acl_id,waf_policy_for_path,auth_tls_secret}"
    unless:
      alb.ingress.kubernetes.io/wafv2_acl_arn: "?*"
      alb.ingress.kubernetes.io/wafv2_acl_name: "?*"
      /values.ingress.enabled: "false"
  - id: cloud-identity-removed
    compare: emptied
    kind: outage
    says: takes away the identity with which its pods call the cloud
    types: kubernetes_service_account{,_v1} helm_release
    attributes: eks.amazonaws.com/role_arn iam.gke.io/gcp_service_account azure.workload.identity/client_id
  - id: left-the-mesh
    compare: levels
    kind: protection
    says: takes its pods out of the service mesh
    types: kubernetes_* helm_release
    attributes: istio_injection linkerd.io/inject
    unset: disabled
    levels: [enabled, disabled]
    unless: {istio.io/rev: "?*", istio.io/dataplane_mode: ambient}
  - id: routes-from-anywhere
    compare: levels
    kind: access exposure
    says: lets every namespace attach routes
    types: kubernetes_* helm_release
    attributes: allowed_routes.namespaces.from
    unset: Same
    levels: [Same Selector, All]
  - {id: no-capacity, compare: number, kind: outage, says: lets it start no more nodes, ratio: "0",
     types: kubernetes_*, attributes: "/spec.limits.{cpu,memory}"}
  - {id: backups-paused, compare: hazard, kind: protection data_loss, says: stops keeping copies,
     types: kubernetes_*, attributes: /spec.paused, when: {/api_version: velero.io/*}}
  - {id: staging-certificates, compare: levels, kind: outage, says: issues certificates that no client trusts,
     types: kubernetes_* helm_release, attributes: acme.server, levels: ["*//acme-v02.*", "*//acme-staging*"]}
  - {id: default-role, compare: levels, kind: access, says: grants more to everyone who signs in,
     types: kubernetes_* helm_release, attributes: policy.default, unset: none,
     levels: ["none role:readonly", "role:admin"]}
  - id: definitions-uninstalled
    compare: levels
    kind: data_loss outage
    says: may delete its custom resource definitions, and every object of their kinds
    types: helm_release
    attributes: install_crds crds.{enabled,install,create}
    levels: ["true", "false"]
    unless: {crds.enabled: "true", crds.keep: "true", keep: "true"}
  - {id: snippets-allowed, compare: hazard, kind: protection, says: lets any ingress inject configuration,
     types: helm_release, attributes: allow_snippet_annotations}
  - {id: records-deleted, compare: levels, kind: data_loss outage, says: starts to delete DNS records,
     types: helm_release, attributes: policy, levels: [create-only upsert-only, sync]}
