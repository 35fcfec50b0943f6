# Build the Dockerfile, put its name in `image`, and create two secrets first:
#   openssl rand -hex 32 > seed && kubectl create secret generic aurasim-seed --from-file=seed
#   kubectl create secret tls aurasim-tls --cert=fullchain.pem --key=key.pem
# The certificate must hold the names by which clients reach the nodes.
#
# Each server derives tokens of its own from its name and the seed, so a token opens one server only. Whatever
# allocates servers needs the seed too, and derives the same tokens from the GameServer's name:
#   printf '%s %s ' GAMESERVER_NAME player:0 | cat - seed | sha256sum | cut -c 1-48

# Agones replaces a server that has crashed, so the journals must outlive the pods. Each server writes to a folder
# of its own name, which stays until you delete it. The storage class must offer ReadWriteMany and file locks.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: aurasim-journals
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 20Gi }
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: aurasim
spec:
  replicas: 2
  template:
    spec:
      ports:
        # The default protocol is UDP.
        - { name: default, portPolicy: Dynamic, containerPort: 7450, protocol: TCP }
        - { name: http, portPolicy: Dynamic, containerPort: 7451, protocol: TCP }
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 15
          securityContext: { fsGroup: 10001 }
          volumes:
            - { name: seed, secret: { secretName: aurasim-seed } }
            - { name: tls, secret: { secretName: aurasim-tls } }
            - { name: tokens, emptyDir: { medium: Memory } }
            - { name: journals, persistentVolumeClaim: { claimName: aurasim-journals } }
          initContainers:
            # Only this container sees the seed. List the roles that your game needs.
            - name: tokens
              image: aurasim:0.1.0
              command:
                - bash
                - -c
                - |
                  set -euo pipefail
                  umask 077
                  for role in admin observer player:0 player:1; do
                    printf '%s ' "$role"
                    printf '%s %s ' "$POD_NAME" "$role" | cat - /run/aurasim/seed/seed | sha256sum | cut -c 1-48
                  done > /run/aurasim/tokens/tokens
              env: &pod-name
                - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
              volumeMounts:
                - { name: seed, mountPath: /run/aurasim/seed, readOnly: true }
                - { name: tokens, mountPath: /run/aurasim/tokens }
              securityContext: &unprivileged
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
          containers:
            - name: aurasim
              image: aurasim:0.1.0
              args:
                - serve
                - --agones
                - --log-json
                - --listen=0.0.0.0:7450
                - --http=0.0.0.0:7451
                - --tokens=/run/aurasim/tokens/tokens
                - --tls-cert=/run/aurasim/tls/tls.crt
                - --tls-key=/run/aurasim/tls/tls.key
                - --journal=/var/lib/aurasim/journal
                - --saves=/var/lib/aurasim/saves
                # By "Capacity" in docs/operating.md, these need 1.2 GiB. Raise `memory` with them.
                - --max-matches=4
                - --max-units=100000
                - --max-connections=1000
                - --max-pinned-bytes=134217728
              env: *pod-name
              volumeMounts:
                - { name: tokens, mountPath: /run/aurasim/tokens, readOnly: true }
                - { name: tls, mountPath: /run/aurasim/tls, readOnly: true }
                - { name: journals, mountPath: /var/lib/aurasim, subPathExpr: $(POD_NAME) }
              resources:
                requests: { cpu: "1", memory: 2Gi }
                limits: { memory: 2Gi }
              securityContext: *unprivileged
