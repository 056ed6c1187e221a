import { CircleStop, FlaskConical, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useLocation, useParams } from "wouter";
import {
  DeleteEvaluationDocument,
  type EvaluationFieldsFragment as Evaluation,
  EvaluationDetailDocument,
  EvaluationResultsDocument,
  StopEvaluationDocument,
} from "../../../generated";
import { mutate, usePagedQuery, useQuery } from "../../data";
import {
  Badge,
  Button,
  confirm,
  Empty,
  IconButton,
  Loaded,
  LoadMore,
  Notice,
  Page,
  toastError,
} from "../../ui";
import { useAgentName } from "../Filters";
import { formatCost, formatCount } from "../format";
import { reload } from "../reload";
import { candidateOf, StatusBadge, Verdicts } from "./labels";
import { Result } from "./Result";
import { PublishButton, useVersions } from "./Versions";

const POLL_MS = 1000;
const NO_RESULTS = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

export function EvaluationPage() {
  const { id } = useParams<{ id: string }>();
  const [, navigate] = useLocation();
  const [finishedId, setFinishedId] = useState<string>();
  const query = useQuery(
    EvaluationDetailDocument,
    { id },
    { pollMs: finishedId === id ? undefined : POLL_MS },
  );
  const evaluation = query.data?.evaluation;
  if (query.data && evaluation?.finished !== false && finishedId !== id) setFinishedId(id);

  const stop = () => mutate(StopEvaluationDocument, { id }).catch(toastError);
  const remove = () =>
    confirm({
      title: "Delete this evaluation?",
      body: "Its results go for good. Its test cases stay.",
      action: "Delete",
      async onConfirm() {
        await mutate(DeleteEvaluationDocument, { id });
        navigate("/evaluations", { replace: true });
      },
    });

  return (
    <Page
      title="Evaluation"
      layout="padded"
      back={{ href: "/evaluations", label: "All evaluations" }}
      detail={evaluation && <StatusBadge status={evaluation.status} />}
      actions={
        evaluation && (
          <>
            {!evaluation.finished && (
              <Button icon={CircleStop} onClick={stop}>
                Stop
              </Button>
            )}
            <IconButton icon={Trash2} label="Delete evaluation" onClick={remove} />
          </>
        )
      }
    >
      <Loaded query={query}>
        {({ evaluation }) =>
          evaluation ? (
            <div className="evaluation stack">
              <Summary evaluation={evaluation} />
              <Results evaluation={evaluation} />
            </div>
          ) : (
            <Empty icon={FlaskConical} title="There is no such evaluation" />
          )
        }
      </Loaded>
    </Page>
  );
}

function Summary({ evaluation }: { evaluation: Evaluation }) {
  const { agentId, progress, tokens, cost, budget } = evaluation;
  const version = useVersions(agentId).data?.find(({ number }) => number === evaluation.version);
  const agentName = useAgentName();
  return (
    <section className="card stack" aria-label="Summary">
      <div className="row wrap">
        <h2 className="grow">
          <Link href={`/agents/${encodeURIComponent(agentId)}/versions`}>
            <bdi>{agentName(agentId)}</bdi>: {candidateOf(evaluation)}
          </Link>
        </h2>
        {version?.isPublished && <Badge tone="success">Published</Badge>}
        {/* With another model, the version as it stands was not what was tried. */}
        {version && !evaluation.modelId && <PublishButton agentId={agentId} version={version} />}
      </div>
      {evaluation.errorMessage && <Notice tone="danger">{evaluation.errorMessage}</Notice>}
      {!evaluation.finished && (
        <progress aria-label="Progress" value={progress.done} max={progress.total} />
      )}
      <Verdicts evaluation={evaluation} />
      <p className="muted">
        {progress.done} of {progress.total} answered, for {formatCount(tokens)} tokens
        {budget.tokens !== null && ` (cap ${formatCount(budget.tokens)})`} and a cost of{" "}
        {formatCost(cost)}
        {budget.cost !== null && ` (cap ${formatCost(budget.cost)})`}.
      </p>
    </section>
  );
}

function Results({ evaluation }: { evaluation: Evaluation }) {
  const { id, progress, baselineVersion } = evaluation;
  const query = usePagedQuery(
    EvaluationResultsDocument,
    { id },
    (data) => data.evaluation?.results ?? NO_RESULTS,
  );
  useEffect(() => {
    if (progress.done) void reload(EvaluationResultsDocument);
  }, [progress.done]);
  return (
    <>
      <Loaded query={query}>
        {(results) =>
          results.map((result, index) => (
            <Result
              // biome-ignore lint/suspicious/noArrayIndexKey: a result has no id, and no state
              key={index}
              result={result}
              oldTitle={result.name && baselineVersion ? `Version ${baselineVersion}` : "Original"}
              newTitle={candidateOf(evaluation)}
            />
          ))
        }
      </Loaded>
      <LoadMore query={query} />
    </>
  );
}
