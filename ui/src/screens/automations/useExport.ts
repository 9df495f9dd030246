import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { saveFile } from "../../api/shell";
import { toastFailure, toastSuccess } from "../../components/toasts";

/** Saves a text among the user's downloads, and says where. */
export function useExport(
  name: string,
  read: () => Promise<string>,
): UseMutationResult<string, Error, void> {
  return useMutation<string>({
    mutationFn: async () => saveFile(name, await read()),
    onSuccess: (path) => toastSuccess(`Saved to ${path}`),
    onError: toastFailure,
  });
}
