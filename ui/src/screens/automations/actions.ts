import { useAction, type Action } from "../../api/hooks";
import { historyOf, useNavigate } from "../../app/route";
import { toastFailure, toastNews, toastSuccess } from "../../components/toasts";
import { counted } from "../../lib/text";

/** Starts a run and opens it. */
export function useStartRun(onError?: (error: Error) => void): Action<"start_run"> {
  const navigate = useNavigate();
  return useAction("start_run", {
    onSuccess: (run, { name }) => navigate(historyOf(name, run)),
    onError,
  });
}

/** Sets up the example, runs it and opens the run. */
export function useTryExample(): Action<"try_example"> {
  const navigate = useNavigate();
  return useAction("try_example", {
    onSuccess: ({ run, inbox }) => {
      navigate(historyOf(null, run));
      toastNews("accent", `To see it run again, put a CSV into ${inbox}`, {
        label: "Copy path",
        run: () => void navigator.clipboard.writeText(inbox),
      });
    },
    onError: toastFailure,
  });
}

/** Looks at an automation's source now, and says how that went. */
export function usePoll(): Action<"poll"> {
  return useAction("poll", {
    onSuccess: ({ failed }, { name }) => {
      if (failed === 0) toastSuccess(`Checked “${name}”.`);
      else toastFailure({ message: `Checked “${name}”: ${counted(failed, "run")} failed.` });
    },
    onError: toastFailure,
  });
}
