import { Download, FileJson } from "lucide-react";
import { useState } from "react";
import { saveFile } from "../../../client";
import { ThreadArtifactsDocument, type ThreadArtifactsQuery } from "../../generated";
import { useQuery } from "../data";
import { Code, Empty, IconButton, Loaded, Select, Time } from "../ui";

type Versions = NonNullable<ThreadArtifactsQuery["conversation"]>["artifactVersions"];
type Version = Versions["nodes"][number];

export function Artifacts({ conversationId }: { conversationId: string }) {
  const query = useQuery(ThreadArtifactsDocument, { id: conversationId });
  return (
    <Loaded query={query}>
      {({ conversation }) => {
        const all = conversation?.artifactVersions.nodes.toReversed() ?? [];
        if (all.length === 0) return <Empty icon={FileJson} title="No artifacts" />;
        return (
          <div className="artifacts stack">
            {[...new Set(all.map((each) => each.artifactId))].map((id) => (
              <Artifact key={id} versions={all.filter((each) => each.artifactId === id)} />
            ))}
          </div>
        );
      }}
    </Loaded>
  );
}

/** `versions` is newest first. */
function Artifact({ versions }: { versions: Version[] }) {
  const [chosen, choose] = useState<string>();
  const shown = versions.find(({ id }) => id === chosen) ?? (versions[0] as Version);
  const json = JSON.stringify(shown.content, null, 2);
  return (
    <section className="stack" aria-label={shown.name}>
      <div className="row">
        <div className="grow">
          <h3 className="truncate" dir="auto">
            {shown.name}
          </h3>
          <p className="hint">
            <Time at={shown.createdAt} />
          </p>
        </div>
        <Select
          label="Version"
          hideLabel
          value={shown.id}
          onChange={(event) => choose(event.target.value)}
        >
          {versions.map(({ id, number }) => (
            <option key={id} value={id}>
              Version {number}
            </option>
          ))}
        </Select>
        <IconButton
          icon={Download}
          label="Download"
          onClick={() => saveFile(`${shown.name}.json`, json)}
        />
      </div>
      <Code text={json} label="artifact" />
    </section>
  );
}
