import { FlaskConical, ListChecks, Lock, Plus, Trash2 } from "lucide-react";
import { useEffect } from "react";
import { useParams } from "wouter";
import {
  type CaseFieldsFragment as Case,
  DeleteCaseDocument,
  TestCasesDocument,
  TestSetsDocument,
} from "../../../generated";
import { mutate, usePagedQuery, useParam, useQuery } from "../../data";
import {
  Badge,
  Button,
  confirm,
  Empty,
  IconButton,
  LinkButton,
  Loaded,
  LoadMore,
  Page,
  Table,
} from "../../ui";
import { NameCell } from "../components";
import { CaseDialog, definitionOf } from "./CaseDialog";

function useNewCase(testSetId?: string) {
  const [opened, open] = useParam("case");
  return {
    button: (
      <Button variant={testSetId ? "secondary" : "primary"} icon={Plus} onClick={() => open("new")}>
        New case
      </Button>
    ),
    dialog: opened === "new" && <CaseDialog testSetId={testSetId} onClose={() => open("")} />,
  };
}

export function TestSets() {
  const query = useQuery(TestSetsDocument, {});
  const newCase = useNewCase();
  return (
    <Page title="Test sets" actions={Boolean(query.data?.testSets.length) && newCase.button}>
      <Loaded query={query}>
        {({ testSets }) =>
          testSets.length === 0 ? (
            <Empty icon={ListChecks} title="No test cases yet" action={newCase.button}>
              A case is a question, with checks on its answer. Write one, or save any reply as one.
            </Empty>
          ) : (
            <Table
              label="Test sets"
              rows={testSets}
              rowKey={(set) => set.id}
              href={(set) => `/test-sets/${encodeURIComponent(set.id)}`}
              columns={[
                { header: "Name", cell: (set) => <NameCell name={set.id} detail={set.problem} /> },
                {
                  header: "Source",
                  hideHeader: true,
                  cell: (set) =>
                    !set.editable && (
                      <Badge>
                        <Lock /> File
                      </Badge>
                    ),
                },
                { header: "Cases", cell: (set) => set.size, align: "end" },
              ]}
            />
          )
        }
      </Loaded>
      {newCase.dialog}
    </Page>
  );
}

const askToDelete = ({ id }: Case) =>
  confirm({
    title: "Delete this case?",
    body: "Earlier evaluations keep their results.",
    action: "Delete",
    onConfirm: () => mutate(DeleteCaseDocument, { id }),
  });

export function TestSetPage() {
  const { id } = useParams<{ id: string }>();
  const set = useQuery(TestSetsDocument, {}).data?.testSets.find((each) => each.id === id);
  const query = usePagedQuery(TestCasesDocument, { id }, (data) => data.testCases);
  const [openedId, open] = useParam("case");
  const opened = query.data?.find((each) => each.id === openedId);
  const { hasNextPage, isFetching, fetchNextPage } = query;
  const isOnLaterPage = openedId && openedId !== "new" && !opened && hasNextPage && !isFetching;
  useEffect(() => {
    if (isOnLaterPage) void fetchNextPage();
  }, [isOnLaterPage, fetchNextPage]);

  const newCase = useNewCase(id);
  const path = `/test-sets/${encodeURIComponent(id)}`;
  return (
    <Page
      title={id}
      back={{ href: "/test-sets", label: "All test sets" }}
      actions={
        <>
          {set?.editable !== false && (
            <>
              {newCase.button}
              {newCase.dialog}
            </>
          )}
          {set && (
            <LinkButton
              variant="primary"
              icon={FlaskConical}
              href={`/evaluations/new?set=${encodeURIComponent(id)}`}
            >
              Run
            </LinkButton>
          )}
        </>
      }
    >
      <Loaded query={query}>
        {(cases) =>
          cases.length === 0 ? (
            <Empty icon={ListChecks} title="This set has no cases">
              A case that was saved from a conversation is deleted with it.
            </Empty>
          ) : (
            <Table
              label="Cases"
              rows={cases}
              rowKey={(each) => each.id}
              href={(each) => `${path}?case=${encodeURIComponent(each.id)}`}
              columns={[
                { header: "Case", cell: (each) => <NameCell name={each.name} /> },
                {
                  header: "Checks",
                  cell: (each) =>
                    definitionOf(each).checks?.length ?? <Badge tone="warning">None</Badge>,
                },
                {
                  header: "Actions",
                  hideHeader: true,
                  align: "end",
                  cell: (each) =>
                    set?.editable && (
                      <IconButton
                        icon={Trash2}
                        label={`Delete ${each.name}`}
                        onClick={() => askToDelete(each)}
                      />
                    ),
                },
              ]}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
      {opened && set && (
        <CaseDialog
          key={opened.id}
          testSetId={id}
          saved={opened}
          readOnly={!set.editable}
          onClose={() => open("")}
        />
      )}
    </Page>
  );
}
