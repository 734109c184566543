import { createElement, type ComponentProps, type ReactNode } from 'react';
// Lucide's shapes, styled by base.css. Its own React components work out each icon's attributes on every render,
// and a map has dozens of icons.
import * as lucide from 'lucide';

export type IconComponent = (props: ComponentProps<'svg'>) => ReactNode;

function icon(shapes: lucide.IconNode): IconComponent {
  const drawn = shapes.map(([tag, attributes], key) => createElement(tag, { ...attributes, key }));
  return function Icon({ className = '', ...rest }) {
    return (
      <svg className={`lucide ${className}`} viewBox="0 0 24 24" aria-hidden={!rest['aria-label']} {...rest}>
        {drawn}
      </svg>
    );
  };
}

export const Archive = icon(lucide.Archive);
export const ArchiveRestore = icon(lucide.ArchiveRestore);
export const ArrowDown = icon(lucide.ArrowDown);
export const ArrowLeft = icon(lucide.ArrowLeft);
export const ArrowRight = icon(lucide.ArrowRight);
export const ArrowUp = icon(lucide.ArrowUp);
export const Ban = icon(lucide.Ban);
export const BookOpen = icon(lucide.BookOpen);
export const Bot = icon(lucide.Bot);
export const Briefcase = icon(lucide.Briefcase);
export const Check = icon(lucide.Check);
export const CheckCheck = icon(lucide.CheckCheck);
export const ChevronDown = icon(lucide.ChevronDown);
export const ChevronLeft = icon(lucide.ChevronLeft);
export const ChevronRight = icon(lucide.ChevronRight);
export const ChevronsUpDown = icon(lucide.ChevronsUpDown);
export const CircleAlert = icon(lucide.CircleAlert);
export const CircleCheck = icon(lucide.CircleCheck);
export const CircleDashed = icon(lucide.CircleDashed);
export const CircleDot = icon(lucide.CircleDot);
export const CircleHelp = icon(lucide.CircleHelp);
export const CircleOff = icon(lucide.CircleOff);
export const CircleSlash = icon(lucide.CircleSlash);
export const CircleX = icon(lucide.CircleX);
export const ClipboardCopy = icon(lucide.ClipboardCopy);
export const Clock = icon(lucide.Clock);
export const CloudOff = icon(lucide.CloudOff);
export const Columns3 = icon(lucide.Columns3);
export const Copy = icon(lucide.Copy);
export const Download = icon(lucide.Download);
export const Ellipsis = icon(lucide.Ellipsis);
export const Equal = icon(lucide.Equal);
export const Eye = icon(lucide.Eye);
export const FileDiff = icon(lucide.FileDiff);
export const FileDown = icon(lucide.FileDown);
export const FileLock2 = icon(lucide.FileLock2);
export const FileOutput = icon(lucide.FileOutput);
export const FilePlus2 = icon(lucide.FilePlus2);
export const FileText = icon(lucide.FileText);
export const FileUp = icon(lucide.FileUp);
export const FlaskConical = icon(lucide.FlaskConical);
export const Folder = icon(lucide.Folder);
export const FolderOpen = icon(lucide.FolderOpen);
export const FolderX = icon(lucide.FolderX);
export const GitBranch = icon(lucide.GitBranch);
export const GitCommitHorizontal = icon(lucide.GitCommitHorizontal);
export const History = icon(lucide.History);
export const Import = icon(lucide.Import);
export const Inbox = icon(lucide.Inbox);
export const Info = icon(lucide.Info);
export const KeyRound = icon(lucide.KeyRound);
export const Keyboard = icon(lucide.Keyboard);
export const LayoutGrid = icon(lucide.LayoutGrid);
export const LayoutList = icon(lucide.LayoutList);
export const Link2 = icon(lucide.Link2);
export const LoaderCircle = icon(lucide.LoaderCircle);
export const Lock = icon(lucide.Lock);
export const Mail = icon(lucide.Mail);
export const MessageCircleQuestion = icon(lucide.MessageCircleQuestion);
export const MessageSquare = icon(lucide.MessageSquare);
export const PanelRight = icon(lucide.PanelRight);
export const Pencil = icon(lucide.Pencil);
export const PencilLine = icon(lucide.PencilLine);
export const Play = icon(lucide.Play);
export const Plus = icon(lucide.Plus);
export const Printer = icon(lucide.Printer);
export const Quote = icon(lucide.Quote);
export const Redo2 = icon(lucide.Redo2);
export const RefreshCw = icon(lucide.RefreshCw);
export const Reply = icon(lucide.Reply);
export const RotateCcw = icon(lucide.RotateCcw);
export const RotateCw = icon(lucide.RotateCw);
export const ScanEye = icon(lucide.ScanEye);
export const Scissors = icon(lucide.Scissors);
export const Search = icon(lucide.Search);
export const SearchX = icon(lucide.SearchX);
export const Server = icon(lucide.Server);
export const Settings = icon(lucide.Settings);
export const Settings2 = icon(lucide.Settings2);
export const ShieldCheck = icon(lucide.ShieldCheck);
export const ShieldOff = icon(lucide.ShieldOff);
export const Sparkles = icon(lucide.Sparkles);
export const Split = icon(lucide.Split);
export const Stamp = icon(lucide.Stamp);
export const Table2 = icon(lucide.Table2);
export const Tags = icon(lucide.Tags);
export const Trash2 = icon(lucide.Trash2);
export const TriangleAlert = icon(lucide.TriangleAlert);
export const Undo2 = icon(lucide.Undo2);
export const Upload = icon(lucide.Upload);
export const User = icon(lucide.User);
export const UserMinus = icon(lucide.UserMinus);
export const UserPlus = icon(lucide.UserPlus);
export const Users = icon(lucide.Users);
export const Wrench = icon(lucide.Wrench);
export const X = icon(lucide.X);
