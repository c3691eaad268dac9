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
